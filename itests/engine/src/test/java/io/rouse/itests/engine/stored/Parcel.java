package io.rouse.itests.engine.stored;

import io.rouse.api.Child;
import io.rouse.api.Step;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowFailure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** The workflow of the stored instances. The fixtures replay against it, so add plans and never change one. */
final class Parcel implements Workflow<Parcel.Order, String> {
    static final Map<String, String> NAME = Map.of("workflow.name", "parcel");
    /** The same code, which is taken away before the backup so that its instances stay as they are. */
    static final Map<String, String> LATER_NAME = Map.of("workflow.name", "later");

    static final String CONTENTS = "thé, 茶 and 🫖";

    record Order(String plan, String contents) {
        static Order of(String plan) {
            return new Order(plan, CONTENTS);
        }
    }

    /** Each run of a step, as the instance's id and the step's name. */
    final List<String> steps = new CopyOnWriteArrayList<>();

    final CompletableFuture<String> stalledKey = new CompletableFuture<>();

    private final boolean mended;

    /** Until it is mended, one plan throws and another never leaves its step. */
    Parcel(boolean mended) {
        this.mended = mended;
    }

    @Override
    public String run(WorkflowContext context, Order order) {
        String id = context.instanceId();
        context.attribute("plan", order.plan());
        String packed = context.step("pack", String.class, () -> {
            steps.add(id + " pack");
            return order.contents();
        });
        context.compensate("unpack", attempt -> steps.add(id + " unpack"));
        return packed + follow(context, order.plan());
    }

    private String follow(WorkflowContext context, String plan) {
        return switch (plan) {
            case "go" -> "";
            case "fail" -> throw new WorkflowFailure("no stock");
            case "bug" -> {
                if (!mended) {
                    throw new IllegalStateException("a bug");
                }
                yield "";
            }
            case "sleep" -> {
                context.sleep(Duration.ofSeconds(3));
                yield "";
            }
            case "stall" -> {
                String key = context.step(Step.of("weigh", String.class), attempt -> weigh(attempt.key()));
                yield key.equals(context.await("key", String.class)) ? ", same key" : ", other key";
            }
            case "wait" -> context.await("first", String.class) + context.await("second", String.class);
            case "delegate" ->
                " in "
                        + context.child(Child.of("parcel", String.class), Order.of("wait"))
                                .get();
            default -> throw new IllegalArgumentException(plan);
        };
    }

    private String weigh(String key) throws InterruptedException {
        if (!mended) {
            stalledKey.complete(key);
            new CountDownLatch(1).await();
        }
        return key;
    }
}
