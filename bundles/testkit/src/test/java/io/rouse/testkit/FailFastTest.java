package io.rouse.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Child;
import io.rouse.api.RouseException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FailFastTest {
    @RegisterExtension
    final WorkflowTester rouse = new WorkflowTester();

    @Test
    void aBugFailsTheTestWithItsReason() {
        Bodies.start(rouse, "w", context -> {
            throw new IllegalStateException("no such tariff");
        });

        assertThatThrownBy(() -> rouse.result("w", String.class))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("w v1 is suspended", "no such tariff");
    }

    @Test
    void aBugInAChildIsNotHiddenByItsParentsTimeout() {
        Bodies.deploy(
                rouse,
                "child",
                context -> context.step("call", String.class, () -> {
                    throw new IOException("refused");
                }));
        Bodies.start(
                rouse,
                "w",
                context -> context.first(List.of(
                                context.child(Child.of("child", String.class), null),
                                context.timer(Duration.ofDays(1))))
                        .get());

        assertThatThrownBy(() -> rouse.result("w", String.class, Duration.ofDays(2)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("child v1 is suspended", "attempt 5", "refused");
    }

    @Test
    void aBugInAnotherInstanceDoesNotMatter() {
        Bodies.start(rouse, "broken", context -> {
            throw new IllegalStateException("bug");
        });
        Bodies.start(
                rouse,
                "w",
                context ->
                        context.await("never", String.class, Duration.ofDays(1)).orElse("late"));

        assertThat(rouse.result("w", String.class)).isEqualTo("late");
    }

    @Test
    void aWaitThatNothingCanEndSaysWhatItIsFor() {
        Bodies.deploy(rouse, "child", context -> context.await("approve", String.class));
        Bodies.start(
                rouse,
                "w",
                context -> context.child(Child.of("child", String.class), null).get());

        assertThatThrownBy(() -> rouse.result("w", String.class))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("can never finish", "waits for child", "waits for signal \"approve\"");
    }

    @Test
    void aSuspendedInstanceCannotFinishUntilItIsResumed() {
        Bodies.start(
                rouse,
                "w",
                context ->
                        context.await("never", String.class, Duration.ofDays(1)).orElse("late"));
        rouse.suspend("w");

        assertThatThrownBy(() -> rouse.result("w", String.class))
                .hasMessageContainingAll("can never finish", "Suspended by");
        rouse.resume("w");
        assertThat(rouse.result("w", String.class)).isEqualTo("late");
    }

    @Test
    void anEndlessInstanceIsGivenUpOn() {
        Bodies.start(rouse, "w", context -> {
            context.sleep(Duration.ofDays(365));
            return context.continueAsNew(null);
        });

        assertThatThrownBy(() -> rouse.result("w", String.class))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("seems endless");
    }

    @Test
    void anUnknownIdGetsTheClientsError() {
        assertThatThrownBy(() -> rouse.result("nobody", String.class))
                .isInstanceOf(RouseException.class)
                .hasMessageContaining("no instance \"nobody\"");
    }
}
