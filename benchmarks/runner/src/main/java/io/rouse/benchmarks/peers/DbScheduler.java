package io.rouse.benchmarks.peers;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.task.CompletionHandler.OnCompleteReplace;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskInstanceId;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import io.rouse.benchmarks.Steps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** db-scheduler: each step is a task that replaces itself with the next, and a command deletes the task. */
final class DbScheduler extends Peer {
    private static final String TABLE = """
            create table scheduled_tasks (
                task_name text, task_instance text, primary key (task_name, task_instance),
                version bigint not null, task_data bytea, priority smallint,
                execution_time timestamptz not null,
                picked boolean not null, picked_by text, last_heartbeat timestamptz,
                last_success timestamptz, last_failure timestamptz, consecutive_failures int);
            create index due on scheduled_tasks (execution_time);
            create index alive on scheduled_tasks (last_heartbeat)
            """;

    private final List<Task<Void>> steps =
            List.of(link("a", "b"), link("b", "c"), Tasks.oneTime("c").execute((task, run) -> Steps.ran()));
    private final Task<Void> timer =
            Tasks.oneTime("timer").execute((task, run) -> Steps.woke(run.getExecution().executionTime));
    private final Scheduler scheduler;

    DbScheduler(String url) {
        super(url, 16);
        sql(TABLE);
        List<Task<?>> tasks = new ArrayList<>(steps);
        tasks.add(timer);
        scheduler = Scheduler.create(pool, tasks)
                .threads(32)
                .pollingInterval(POLL)
                .pollUsingLockAndFetch(1, 8)
                .enableImmediateExecution()
                .schedulerName(new SchedulerName.Fixed("benchmark"))
                .build();
        scheduler.start();
    }

    private static Task<Void> link(String step, String following) {
        return Tasks.custom(step, Void.class).execute((task, run) -> {
            Steps.ran();
            return new OnCompleteReplace<Void, Void>(following);
        });
    }

    @Override
    public void startThreeSteps(String id) {
        scheduler.scheduleIfNotExists(steps.get(0).instance(id), Instant.now());
    }

    @Override
    public String startSleeper(String id, Instant due) {
        scheduler.scheduleIfNotExists(timer.instance(id), due);
        return id;
    }

    @Override
    public void control(String sleeper) {
        scheduler.cancel(TaskInstanceId.of(timer.getName(), sleeper));
    }

    @Override
    public long unfinished() {
        return sql("select count(*) from scheduled_tasks");
    }

    /** It keeps no history, so the count of steps is the only check. */
    @Override
    public void checkCompleted(long instances) {}
}
