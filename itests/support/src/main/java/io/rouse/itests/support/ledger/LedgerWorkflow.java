package io.rouse.itests.support.ledger;

import io.rouse.api.Child;
import io.rouse.api.Retry;
import io.rouse.api.Step;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each execution of a step makes a token of its own, and notes it with the tokens that the body had been given so far.
 * So a result that was acted on but not the one recorded shows. It needs only the API, and compiles as a bundle too.
 */
@WorkflowType(name = LedgerWorkflow.NAME)
public class LedgerWorkflow implements Workflow<LedgerWorkflow.Plan, List<Integer>> {
    public static final String NAME = "ledger";
    public static final String SIGNAL = "deposit";
    public static final String CHARGE = "charge";
    public static final String REFUND = "refund";
    /** The step that follows the sleep. */
    public static final String WAKE = "wake";

    private static final Retry RETRY = Retry.attempts(1000).backoff(Duration.ofMillis(20), Duration.ofMillis(200));

    /** What an instance does: a charge, steps in parallel, a sleep, a step for each signal, and perhaps a child. */
    public record Plan(int parallel, long sleepMillis, int signals, boolean child) {}

    /** The world outside the engine. */
    public interface World {
        /** Notes an execution, takes some time, and returns a token that no other execution has. All but a charge may fail. */
        String execute(String instance, String step, String key, List<String> saw) throws Exception;
    }

    private final World world;

    public LedgerWorkflow(World world) {
        this.world = world;
    }

    /** Returns the signals' payloads, in the order in which it took them. */
    @Override
    public List<Integer> run(WorkflowContext context, Plan plan) {
        List<String> tokens = new ArrayList<>();
        tokens.add(context.step(step(CHARGE), body(context, CHARGE, tokens)));
        context.compensate(REFUND, body(context, REFUND, tokens)::run);
        tokens.addAll(context.all(IntStream.range(0, plan.parallel())
                .mapToObj(n -> context.async(step("part" + n), body(context, "part" + n, tokens)))
                .toList()));
        context.sleep(Duration.ofMillis(plan.sleepMillis()));
        tokens.add(context.step(step(WAKE), body(context, WAKE, tokens)));
        List<Integer> deposits = new ArrayList<>();
        for (int n = 0; n < plan.signals(); n++) {
            deposits.add(context.await(SIGNAL, Integer.class));
            tokens.add(context.step(step("book" + n), body(context, "book" + n, tokens)));
        }
        if (plan.child()) {
            context.child(Child.of(NAME, Object.class), new Plan(0, plan.sleepMillis(), 0, false))
                    .get();
        }
        return deposits;
    }

    private static Step<String> step(String name) {
        return Step.of(name, String.class).retry(RETRY);
    }

    private Step.Body<String> body(WorkflowContext context, String name, List<String> tokens) {
        String instance = context.instanceId();
        List<String> saw = List.copyOf(tokens);
        return attempt -> world.execute(instance, name, attempt.key(), saw);
    }
}
