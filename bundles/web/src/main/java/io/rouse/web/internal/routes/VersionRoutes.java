package io.rouse.web.internal.routes;

import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Progress;
import io.rouse.api.operator.Report;
import io.rouse.api.operator.Versions;
import io.rouse.web.internal.http.Parameter;
import io.rouse.web.internal.http.Problem;
import io.rouse.web.internal.http.Router;
import org.jspecify.annotations.Nullable;

/** Workflows and their versions. */
public final class VersionRoutes {
    private VersionRoutes() {}

    /** The version that new instances are to take. */
    public record PinRequest(Integer version) {}

    /** With no version, each instance is replayed on its own. */
    public record VerifyRequest(@Nullable Integer version) {}

    /** The version to move to. */
    public record MigrateRequest(Integer version, @Nullable String reason) {}

    public static void addTo(Router router) {
        router.api("GET /workflows", "listWorkflows", "Names every workflow that is deployed or that a store has seen.")
                .list(String.class, call -> call.use(Operations::versions).workflows());
        router.api("GET /versions", "listVersions", "Lists the versions of workflows.")
                .query(Parameter.text("workflow", "Only this workflow."))
                .page(
                        Versions.View.class,
                        call -> call.use(Operations::versions).list(call.query().text("workflow")));
        router.api("PUT /workflows/{id}/pin", "pinVersion", "Has new instances take a version.")
                .body(PinRequest.class)
                .nothing(call -> call.use(Operations::versions)
                        .pin(call.name(), call.body(PinRequest.class).version()));
        router.api("DELETE /workflows/{id}/pin", "unpinVersion", "Has new instances take the highest version again.")
                .nothing(call -> call.use(Operations::versions).unpin(call.name()));
        router.api("POST /verify", "verifyInstances", "Replays the unfinished matches, storing nothing.")
                .filtered()
                .body(VerifyRequest.class)
                .one(
                        Report.class,
                        call -> call.use(Operations::versions)
                                .verify(
                                        call.query().filter(),
                                        call.body(VerifyRequest.class).version(),
                                        Progress.NONE));
        router.api("POST /migrate", "migrateInstances", "Moves to a version each unfinished match that replays on it.")
                .filtered()
                .body(MigrateRequest.class)
                .one(Report.class, call -> {
                    MigrateRequest body = call.body(MigrateRequest.class);
                    Filter filter = call.query().filter();
                    // A query that got lost on the way must not mean every instance.
                    if (filter.terms().isEmpty()) {
                        throw Problem.invalid("A migration needs a filter in the query, such as ?workflow=order.");
                    }
                    return call.use(Operations::repairs).migrate(filter, body.version(), body.reason(), Progress.NONE);
                });
    }
}
