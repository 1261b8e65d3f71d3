package io.rouse.web.internal.routes;

import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Operations;
import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.http.Parameter;
import io.rouse.web.internal.http.Problem;
import io.rouse.web.internal.http.Router;
import org.jspecify.annotations.Nullable;

/** Work on all instances that match a filter. */
public final class JobRoutes {
    private static final Parameter ALL = Parameter.flag("all", "Needed in place of a filter, to mean every instance.");

    private JobRoutes() {}

    /** A command for every match. */
    public record JobRequest(
            String command,
            @Nullable Boolean force,
            @Nullable String reason) {}

    /** Removes the matches that finished before a time, such as {@code 30d}. */
    public record PurgeRequest(String olderThan, @Nullable String reason) {}

    public static void addTo(Router router) {
        router.api("POST /jobs", "beginJob", "Sends a command to every instance that matches.")
                .filtered()
                .query(ALL)
                .body(JobRequest.class)
                .status(201, "Begun.")
                .one(
                        Jobs.View.class,
                        call -> begun(call, call.use(Operations::jobs).begin(instruction(call), targets(call))));
        router.api("POST /jobs/preview", "previewJob", "Says what a job would do, changing nothing.")
                .filtered()
                .query(ALL)
                .body(JobRequest.class)
                .one(Jobs.Preview.class, call -> call.use(Operations::jobs).preview(instruction(call), targets(call)));
        router.api("POST /purge", "purge", "Begins a job that removes old finished instances.")
                .filtered()
                .body(PurgeRequest.class)
                .status(201, "Begun.")
                .one(Jobs.View.class, call -> {
                    PurgeRequest body = call.body(PurgeRequest.class);
                    return begun(
                            call,
                            call.use(Operations::jobs).purge(call.query().filter(), body.olderThan(), body.reason()));
                });
        router.api("POST /purge/preview", "previewPurge", "Says what a purge would remove, changing nothing.")
                .filtered()
                .body(PurgeRequest.class)
                .one(
                        Jobs.Preview.class,
                        call -> call.use(Operations::jobs)
                                .previewPurge(
                                        call.query().filter(),
                                        call.body(PurgeRequest.class).olderThan()));
        router.api("GET /jobs", "listJobs", "Lists running and recent jobs, newest first.")
                .page(Jobs.View.class, call -> call.use(Operations::jobs).list());
        router.api("GET /jobs/{id}", "showJob", "Shows a job's progress.")
                .one(Jobs.View.class, call -> call.use(Operations::jobs).show(call.name()));
        router.api("POST /jobs/{id}/stop", "stopJob", "Stops a job. What it has sent is still carried out.")
                .one(Jobs.View.class, call -> call.use(Operations::jobs).stop(call.name()));
    }

    private static Instruction instruction(Call call) {
        JobRequest body = call.body(JobRequest.class);
        return CommandRoutes.instruction(body.command(), body.force(), body.reason());
    }

    // A query that got lost on the way must not mean every instance.
    private static Filter targets(Call call) {
        Filter filter = call.query().filter();
        if (filter.terms().isEmpty() && !call.query().flag(ALL.name())) {
            throw Problem.invalid("A job needs a filter in the query, such as ?workflow=order, or else ?all.");
        }
        return filter;
    }

    private static Jobs.View begun(Call call, Jobs.View job) {
        call.created("/jobs", job.id());
        return job;
    }
}
