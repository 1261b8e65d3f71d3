package io.rouse.benchmarks.rouse;

import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instances;
import io.rouse.benchmarks.Engine;
import io.rouse.benchmarks.Load;
import java.time.Instant;
import java.util.List;

/** Rouse, through {@link WorkflowClient}. */
final class RouseEngine implements Engine {
    private static final Filter COUNTED = Filter.ALL.and("workflow", List.of(Workflows.THREE_STEPS, Workflows.SLEEPER));

    private final WorkflowClient client;
    private final Instances instances;
    private final long completedBefore;

    RouseEngine(WorkflowClient client, Instances instances) {
        this.client = client;
        this.instances = instances;
        this.completedBefore = count("completed");
    }

    @Override
    public void startThreeSteps(String id) {
        client.start(Workflows.THREE_STEPS, id, null);
    }

    @Override
    public String startSleeper(String id, Instant due) {
        return client.start(Workflows.SLEEPER, id, due).id();
    }

    @Override
    public void control(String sleeper) {
        client.suspend(sleeper);
    }

    @Override
    public long unfinished() {
        return count("runnable,running,waiting");
    }

    @Override
    public void checkCompleted(long expected) {
        long completed = count("completed") - completedBefore;
        Load.check(completed == expected, completed + " instances completed, not " + expected);
    }

    /** Rouse's plans do not depend on statistics, so this only waits for sleepers that are on their way to sleep. */
    @Override
    public void analyze() {
        Load.until("the sleepers sleep", () -> count("runnable,running") == 0);
    }

    private long count(String statuses) {
        return instances.count(COUNTED.and("status", statuses), null).total();
    }
}
