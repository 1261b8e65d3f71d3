package io.rouse.web.internal.routes;

import static io.rouse.web.internal.http.Parameter.CURSOR;
import static io.rouse.web.internal.http.Parameter.LIMIT;
import static io.rouse.web.internal.http.Parameter.STORE;

import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Page;
import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.http.Parameter;
import io.rouse.web.internal.http.Query;
import io.rouse.web.internal.http.Router;

/** Stores, nodes, plug-ins and applications, the doctor and the audit trail. */
public final class FarmRoutes {
    private FarmRoutes() {}

    public static void addTo(Router router) {
        router.api("GET /stores", "listStores", "Lists stores.")
                .list(Farm.Store.class, call -> farm(call).stores());
        router.api("POST /stores/{id}/forget", "forgetStore", "Stops serving a store that was replaced or removed.")
                .nothing(call -> farm(call).forget(call.name()));
        router.api("GET /nodes", "listNodes", "Lists the nodes of each store.")
                .page(Farm.Node.class, call -> farm(call).nodes());
        router.api("POST /node/drain", "drainNode", "Has this node hand its work over and take no more.")
                .nothing(call -> farm(call).drain());
        router.api("POST /node/undrain", "undrainNode", "Has this node take work again.")
                .nothing(call -> farm(call).undrain());
        router.api("GET /hosts", "listHosts", "Lists what this node can host.")
                .list(Farm.Host.class, call -> farm(call).hosts());
        router.api("GET /plugins", "listPlugins", "Lists this node's plug-ins.")
                .list(Farm.Plugin.class, call -> farm(call).plugins());
        router.api("GET /applications", "listApplications", "Lists applications.")
                .list(Farm.Application.class, call -> farm(call).applications());
        router.api(
                        "POST /applications/{id}/disable",
                        "disableApplication",
                        "Stops activating an application's instances.")
                .nothing(call -> farm(call).disable(call.name()));
        router.api("POST /applications/{id}/enable", "enableApplication", "Activates an application's instances again.")
                .nothing(call -> farm(call).enable(call.name()));
        router.api(
                        "POST /applications/{id}/recycle",
                        "recycleApplication",
                        "Moves an application onto its changed store.")
                .nothing(call -> farm(call).recycle(call.name()));
        router.api("GET /doctor", "examine", "Looks for the usual troubles.")
                .list(Doctor.Finding.class, call -> call.use(Operations::doctor).examine());
        router.api("GET /audit", "listAudit", "Lists who did what, newest first.")
                .query(
                        Parameter.text("id", "Only this instance."),
                        Parameter.text("caller", "Only this caller."),
                        Parameter.text("since", "A time, such as `2h`."),
                        STORE,
                        CURSOR,
                        LIMIT)
                .page(Audit.View.class, FarmRoutes::audit);
    }

    private static Farm farm(Call call) {
        return call.use(Operations::farm);
    }

    private static Page<Audit.View> audit(Call call) {
        Query query = call.query();
        Audit.Query wanted =
                new Audit.Query(query.text("id"), query.text("caller"), query.text("since"), query.store());
        return call.use(Operations::audit).list(wanted, query.cursor(), query.limit());
    }
}
