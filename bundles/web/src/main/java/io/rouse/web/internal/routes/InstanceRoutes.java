package io.rouse.web.internal.routes;

import static io.rouse.web.internal.http.Parameter.CURSOR;
import static io.rouse.web.internal.http.Parameter.LIMIT;
import static io.rouse.web.internal.http.Parameter.STORE;

import io.rouse.api.operator.Counts;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.HistoryEvent;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Transfer;
import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.http.Parameter;
import io.rouse.web.internal.http.Problem;
import io.rouse.web.internal.http.Reply;
import io.rouse.web.internal.http.Router;
import java.util.concurrent.CompletableFuture;

/** Finding instances, and moving them between stores. */
public final class InstanceRoutes {
    private static final String LINES = "application/x-ndjson";

    private InstanceRoutes() {}

    public static void addTo(Router router) {
        router.api("GET /instances", "listInstances", "Lists instances, newest first.")
                .filtered()
                .query(CURSOR, LIMIT)
                .page(
                        InstanceView.class,
                        call -> call.use(Operations::instances)
                                .list(
                                        call.query().filter(),
                                        call.query().cursor(),
                                        call.query().limit()));
        router.api("GET /counts", "countInstances", "Counts instances.")
                .filtered()
                .query(Parameter.text("group-by", "Such as `status`, `workflow`, `attribute:NAME` or `created:1h`."))
                .one(
                        Counts.class,
                        call -> call.use(Operations::instances)
                                .count(call.query().filter(), call.query().text("group-by")));
        router.api("GET /instances/{id}", "showInstance", "Shows an instance.")
                .query(STORE, Parameter.waitFor("it to finish or be suspended by an error"))
                .later(InstanceView.class, InstanceRoutes::show);
        router.api("GET /instances/{id}/history", "showHistory", "Shows all that an instance has done, oldest first.")
                .query(STORE)
                .list(
                        HistoryEvent.class,
                        call -> call.use(Operations::instances)
                                .history(call.name(), call.query().store()));
        router.api("POST /export", "exportInstances", "Streams instances and schedules as lines of JSON.")
                .filtered()
                .query(Parameter.flag(
                        "move", "Also end the instances and schedules here, so that they go on only where imported."))
                .query(Parameter.flag(
                        "again", "With move, also write what earlier moves took, if their lines are lost."))
                .raw(LINES, String.class, InstanceRoutes::export);
        router.api("POST /import", "importInstances", "Adds what an export holds. It is safe to repeat.")
                .query(STORE)
                .upload(LINES)
                .one(
                        Transfer.Summary.class,
                        call -> call.use(Operations::transfer)
                                .restore(call.upload(), call.query().store()));
    }

    private static CompletableFuture<InstanceView> show(Call call) {
        Instances instances = call.use(Operations::instances);
        String store = call.query().store();
        return call.query()
                .waitTime()
                .map(wait -> instances.settled(call.name(), store, wait))
                .orElseGet(() -> CompletableFuture.completedFuture(instances.show(call.name(), store)));
    }

    private static Reply export(Call call) {
        Transfer transfer = call.use(Operations::transfer);
        Filter filter = call.query().filter();
        Transfer.Mode mode =
                Transfer.Mode.of(call.query().flag("move"), call.query().flag("again"));
        return Reply.stream(LINES, out -> {
            Transfer.Summary summary = transfer.export(filter, mode, out);
            if (summary.failed() > 0) {
                // A reply that ended well would pass for a whole export.
                throw new Problem(
                        Problem.Kind.CONFLICT,
                        "The export left out " + summary.failed() + ": " + String.join(" ", summary.problems()));
            }
        });
    }
}
