package io.rouse.benchmarks.rouse;

import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.benchmarks.Engine;
import io.rouse.benchmarks.Load;
import java.time.Instant;

/** Rouse, through {@link WorkflowClient}. */
final class RouseEngine implements Engine {
    private final WorkflowClient client;
    private final String threeSteps;
    private final long completedBefore;

    /** Takes the name that the three steps have where they are to run. */
    RouseEngine(WorkflowClient client, String threeSteps) {
        this.client = client;
        this.threeSteps = threeSteps;
        this.completedBefore = count(Status.COMPLETED);
    }

    @Override
    public void startThreeSteps(String id) {
        // A worker counts its ids from one too.
        client.start(threeSteps, threeSteps.equals(Workflows.THREE_STEPS) ? id : "w" + id, null);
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
        return count(Status.WAITING) + count(Status.RUNNABLE) + count(Status.RUNNING);
    }

    @Override
    public void checkCompleted(long expected) {
        long completed = count(Status.COMPLETED) - completedBefore;
        Load.check(completed == expected, completed + " instances completed, not " + expected);
    }

    /** Rouse's plans do not depend on statistics, so this only waits for sleepers that are on their way to sleep. */
    @Override
    public void analyze() {
        Load.until("the sleepers sleep", () -> count(Status.RUNNABLE) + count(Status.RUNNING) == 0);
    }

    private long count(Status status) {
        return client.count(threeSteps, status) + client.count(Workflows.SLEEPER, status);
    }
}
