package io.rouse.benchmarks.rouse;

import io.rouse.api.Child;
import io.rouse.api.Retry;
import io.rouse.api.Step;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.benchmarks.Errands;
import io.rouse.benchmarks.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Registers the workflows of the benchmarks. */
@Component(
        service = {},
        immediate = true)
public final class Workflows {
    static final String THREE_STEPS = "three-steps";
    static final String SLEEPER = "sleeper";
    /** The same two under other names, to fill a store without being counted. */
    static final String OLD = "old";

    static final String DORMANT = "dormant";
    static final String ECHO = "echo";
    static final String BLOCKING = "blocking";
    static final String ROUNDS = "rounds";
    static final Duration BLOCKS_FOR = Duration.ofMillis(100);

    @Activate
    public Workflows(BundleContext context) {
        Map.of(
                        THREE_STEPS,
                        new ThreeSteps(),
                        OLD,
                        new ThreeSteps(),
                        SLEEPER,
                        new Sleeper(),
                        DORMANT,
                        new Sleeper(),
                        ECHO,
                        new Echo(),
                        BLOCKING,
                        new Blocking(),
                        Errands.FLAKY,
                        new Flaky(),
                        ROUNDS,
                        new Rounds(),
                        Errands.ANSWER,
                        new Answer(),
                        Errands.FAN_OUT,
                        new FanOut(OLD))
                .forEach((name, workflow) -> register(context, name, workflow));
    }

    static Runnable register(BundleContext context, String name, Workflow<?, ?> workflow) {
        return context.registerService(
                Workflow.class, workflow, FrameworkUtil.asDictionary(Map.of("workflow.name", name)))::unregister;
    }

    static class ThreeSteps implements Workflow<Object, String> {
        @Override
        public String run(WorkflowContext context, Object input) {
            for (int i = 0; i < 3; i++) {
                context.step("step", attempt -> Steps.ran());
            }
            return "done";
        }
    }

    static final class Sleeper implements Workflow<Instant, String> {
        @Override
        public String run(WorkflowContext context, Instant due) {
            context.sleepUntil(due);
            context.step("wake", attempt -> Steps.woke(due));
            return "done";
        }
    }

    /** Passes its input through three steps. */
    static final class Echo implements Workflow<String, Integer> {
        @Override
        public Integer run(WorkflowContext context, String text) {
            int length = 0;
            for (int i = 0; i < 3; i++) {
                length += context.step("echo", String.class, () -> text).length();
            }
            return length;
        }
    }

    static final class Blocking implements Workflow<Object, String> {
        @Override
        public String run(WorkflowContext context, Object input) {
            context.step("call", attempt -> Thread.sleep(BLOCKS_FOR.toMillis()));
            return "done";
        }
    }

    /** Its step fails twice. */
    static class Flaky implements Workflow<Object, Integer> {
        private static final Step<Integer> CALL = Step.of("call", Integer.class)
                .retry(Retry.attempts(3).backoff(Duration.ofMillis(10), Duration.ofMillis(20)));

        @Override
        public Integer run(WorkflowContext context, Object input) {
            return context.step(CALL, attempt -> {
                if (attempt.number() < 3) {
                    throw new IllegalStateException("not yet");
                }
                return attempt.number();
            });
        }
    }

    /** Each round takes a signal, runs a step and answers. */
    static final class Rounds implements Workflow<Integer, Integer> {
        @Override
        public Integer run(WorkflowContext context, Integer rounds) {
            for (int i = 0; i < rounds; i++) {
                int number = context.await("next", Integer.class);
                context.reply("next", context.step("double", Integer.class, () -> 2 * number));
            }
            return rounds;
        }
    }

    /** Replies with the length of a text. */
    static class Answer implements Workflow<Object, String> {
        @Override
        public String run(WorkflowContext context, Object input) {
            context.reply("ask", context.await("ask", String.class).length());
            return "done";
        }
    }

    static class FanOut implements Workflow<Integer, Integer> {
        private final String child;

        FanOut(String child) {
            this.child = child;
        }

        @Override
        public Integer run(WorkflowContext context, Integer children) {
            return context.all(IntStream.range(0, children)
                            .mapToObj(index -> context.child(Child.of(child, String.class), null))
                            .toList())
                    .size();
        }
    }
}
