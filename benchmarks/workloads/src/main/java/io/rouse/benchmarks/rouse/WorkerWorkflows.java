package io.rouse.benchmarks.rouse;

import io.rouse.api.Retry;
import io.rouse.api.Step;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowClient;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowFactory;
import io.rouse.api.WorkflowType;
import io.rouse.benchmarks.Errands;
import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Workloads;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What this jar offers when it runs as a worker's application. */
public final class WorkerWorkflows implements WorkflowFactory {
    private static final String STEPS = "worker-steps";

    @Override
    public List<Workflow<?, ?>> workflows(WorkflowClient client) {
        return List.of(new InWorker(), new Driver(client), new Lateness(), new Answer(), new FanOut(), new Flaky());
    }

    @WorkflowType(name = STEPS)
    static final class InWorker extends Workflows.ThreeSteps {}

    @WorkflowType(name = "worker-" + Errands.ANSWER)
    static final class Answer extends Workflows.Answer {}

    @WorkflowType(name = "worker-" + Errands.FLAKY)
    static final class Flaky extends Workflows.Flaky {}

    @WorkflowType(name = "worker-" + Errands.FAN_OUT)
    static final class FanOut extends Workflows.FanOut {
        FanOut() {
            super(STEPS);
        }
    }

    record Sizes(int size, int warmUp) {}

    /** Runs W1 through the worker's own client, and returns the figure's line. */
    @WorkflowType(name = "worker-w1")
    record Driver(WorkflowClient client) implements Workflow<Sizes, String> {
        @Override
        public String run(WorkflowContext context, Sizes sizes) {
            return context.step(
                    Step.of("measure", String.class).retry(Retry.attempts(1).thenFail()), attempt -> {
                        Workloads workloads = new Workloads(
                                new RouseEngine(client, STEPS), sizes.size(), Duration.ofSeconds(sizes.warmUp()));
                        return new Figure(
                                        "W1 in a warm worker, a second",
                                        workloads.run("w1").get(0).rounds())
                                .line();
                    });
        }
    }

    /** Returns the milliseconds from its due time to its first step. */
    @WorkflowType(name = "worker-timer")
    static final class Lateness implements Workflow<Instant, Long> {
        @Override
        public Long run(WorkflowContext context, Instant due) {
            context.sleepUntil(due);
            return context.step(
                    "look",
                    Long.class,
                    () -> Duration.between(due, Instant.now()).toMillis());
        }
    }
}
