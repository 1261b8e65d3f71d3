package io.rouse.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Address;
import io.rouse.api.Child;
import io.rouse.api.Signal;
import io.rouse.api.Status;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CrashTest {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    @RegisterExtension
    final WorkflowTester rouse = new WorkflowTester().crashAtEveryStep();

    @Test
    void everyStepRunsTwiceUnderOneKeyAndIsRecordedOnce() {
        Bodies.start(rouse, "w", context -> {
            context.step("reserve", attempt -> calls.add(attempt.key()));
            context.sleep(Duration.ofDays(30));
            context.step("charge", attempt -> calls.add(attempt.key()));
            return "paid";
        });

        assertThat(rouse.result("w", String.class)).isEqualTo("paid");
        assertThat(rouse.steps("w")).containsExactly("reserve", "charge");
        assertThat(calls).containsExactly(calls.get(0), calls.get(0), calls.get(2), calls.get(2));
        assertThat(calls.get(0)).isNotEqualTo(calls.get(2));
    }

    @Test
    void aBodyThatDoesNotRepeatItselfIsFoundOut() {
        AtomicInteger counter = new AtomicInteger();
        Bodies.start(
                rouse, "w", context -> context.step("step " + counter.incrementAndGet(), String.class, () -> "done"));

        assertThatThrownBy(() -> rouse.result("w", String.class))
                .hasMessageContainingAll("recorded as step \"step 2\"", "asked for step \"step 3\"");
    }

    @Test
    void aCancelReachesChildrenAndCompensatesThroughCrashes() {
        Bodies.deploy(rouse, "child", context -> {
            context.compensate("undo", attempt -> calls.add(context.instanceId()));
            return context.await("never", String.class);
        });
        Bodies.start(
                rouse,
                "w",
                context -> context.all(IntStream.range(0, 3)
                        .mapToObj(i -> context.child(Child.of("child", String.class), null))
                        .toList()));

        rouse.cancel("w");

        assertThat(rouse.status("w")).isEqualTo(Status.CANCELED);
        assertThat(rouse.count("child", Status.CANCELED)).isEqualTo(3);
        assertThat(Set.copyOf(calls)).hasSize(3);
    }

    @Test
    void aRequestOutlivesTheNodeThatTookIt() {
        Bodies.start(rouse, "w", context -> {
            context.reply("ask", "re: " + context.await("ask", String.class));
            return context.await("never", String.class);
        });

        assertThat(rouse.request(Address.id("w"), Signal.of("ask", "price"), String.class, Duration.ofSeconds(1)))
                .isEqualTo("re: price");
    }

    @Test
    void codeCanBeReplacedUnderASleepingInstance() {
        Bodies.start(rouse, "w", context -> context.await("go", String.class) + " with the old code");

        Bodies.deploy(rouse, "w", context -> context.await("go", String.class) + " with the new code");
        rouse.signal("w", "go", "ended");

        assertThat(rouse.result("w", String.class)).isEqualTo("ended with the new code");
    }
}
