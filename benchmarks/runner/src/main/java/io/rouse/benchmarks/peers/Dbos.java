package io.rouse.benchmarks.peers;

import dev.dbos.transact.DBOS;
import dev.dbos.transact.StartWorkflowOptions;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.workflow.Queue;
import dev.dbos.transact.workflow.Workflow;
import io.rouse.benchmarks.Load;
import io.rouse.benchmarks.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** DBOS Transact: a timer is a delayed enqueue, since its sleep holds a thread, and a command is a cancel. */
public final class Dbos extends Peer {
    private static final List<String> QUEUES = List.of("even", "odd");

    public interface Bodies {
        void threeSteps();

        void timer(long dueMillis);
    }

    /** DBOS calls it by reflection. */
    public record Implementation(DBOS dbos) implements Bodies {
        @Override
        @Workflow
        public void threeSteps() {
            IntStream.range(0, 3).forEach(index -> dbos.runStep(Steps::ran, "step"));
        }

        @Override
        @Workflow
        public void timer(long dueMillis) {
            dbos.runStep(() -> Steps.woke(Instant.ofEpochMilli(dueMillis)), "wake");
        }
    }

    private final DBOS dbos;
    private final Bodies bodies;

    Dbos(String url) {
        super(url, 16);
        dbos = new DBOS(DBOSConfig.defaults("benchmark").withDataSource(pool).withAppVersion("1"));
        QUEUES.forEach(name -> dbos.registerQueue(new Queue(name).withPollingInterval(POLL)));
        bodies = dbos.registerProxy(Bodies.class, new Implementation(dbos));
        dbos.launch();
    }

    @Override
    public void startThreeSteps(String id) {
        dbos.startWorkflow(bodies::threeSteps, new StartWorkflowOptions(id));
    }

    @Override
    public String startSleeper(String id, Instant due) {
        // It counts in whole milliseconds, so one more keeps it from being early.
        Duration delay = Duration.ofMillis(
                Math.max(0, Duration.between(Instant.now(), due).toMillis()) + 1);
        String queue = QUEUES.get(Math.floorMod(id.hashCode(), QUEUES.size()));
        dbos.startWorkflow(
                () -> bodies.timer(due.toEpochMilli()),
                new StartWorkflowOptions(id).withDelay(delay).withQueue(queue));
        return id;
    }

    @Override
    public void control(String sleeper) {
        dbos.cancelWorkflow(sleeper);
    }

    @Override
    public long unfinished() {
        return count("status <> 'SUCCESS' and status <> 'CANCELLED'");
    }

    @Override
    public void checkCompleted(long instances) {
        Load.check(count("status = 'SUCCESS'") == instances, "DBOS did not complete " + instances + " instances");
    }

    private long count(String condition) {
        return sql("select count(*) from dbos.workflow_status where " + condition);
    }
}
