package io.rouse.web.internal.routes;

import io.rouse.api.Json;
import io.rouse.api.Started;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Schedules;
import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.http.Parameter;
import io.rouse.web.internal.http.Router;
import org.jspecify.annotations.Nullable;

/** Schedules. */
public final class ScheduleRoutes {
    private ScheduleRoutes() {}

    /** The fields are those of {@link Schedules.Definition}. */
    public record ScheduleRequest(
            String name,
            String workflow,
            String cron,
            @Nullable Json input,
            @Nullable String zone,
            @Nullable String overlap,
            @Nullable String catchUp,
            @Nullable String store) {}

    public static void addTo(Router router) {
        router.api("GET /schedules", "listSchedules", "Lists schedules.")
                .page(
                        Schedules.View.class,
                        call -> call.use(Operations::schedules).list());
        router.api("POST /schedules", "createSchedule", "Adds a schedule. It is safe to repeat.")
                .query(Parameter.flag("replace", "Change the schedule if its name is taken."))
                .body(ScheduleRequest.class)
                .status(201, "It stands as asked.")
                .one(Schedules.View.class, ScheduleRoutes::create);
        router.api("GET /schedules/{id}", "showSchedule", "Shows a schedule.")
                .one(
                        Schedules.View.class,
                        call -> call.use(Operations::schedules).show(call.name()));
        router.api("POST /schedules/{id}/pause", "pauseSchedule", "Pauses a schedule.")
                .one(
                        Schedules.View.class,
                        call -> call.use(Operations::schedules).pause(call.name()));
        router.api(
                        "POST /schedules/{id}/resume",
                        "resumeSchedule",
                        "Resumes a schedule, skipping the times that passed.")
                .one(
                        Schedules.View.class,
                        call -> call.use(Operations::schedules).resume(call.name()));
        router.api("POST /schedules/{id}/trigger", "triggerSchedule", "Starts a schedule's workflow now.")
                .one(Started.class, call -> call.use(Operations::schedules).trigger(call.name()));
        router.api("DELETE /schedules/{id}", "deleteSchedule", "Removes a schedule. Its instances stay.")
                .nothing(call -> call.use(Operations::schedules).delete(call.name()));
    }

    private static Schedules.View create(Call call) {
        ScheduleRequest body = call.body(ScheduleRequest.class);
        Schedules.Definition definition = new Schedules.Definition(
                body.name(),
                body.workflow(),
                body.cron(),
                body.input(),
                body.zone(),
                body.overlap(),
                body.catchUp(),
                body.store());
        Schedules.View schedule =
                call.use(Operations::schedules).create(definition, call.query().flag("replace"));
        call.created("/schedules", schedule.name());
        return schedule;
    }
}
