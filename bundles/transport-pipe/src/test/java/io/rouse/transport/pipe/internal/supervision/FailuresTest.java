package io.rouse.transport.pipe.internal.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class FailuresTest {
    private long now;
    private final Failures failures = new Failures(() -> now);

    @Test
    void aWorkerThatDiesSoonAfterEachStartWaitsTwiceAsLongEachTime() {
        for (long wait : new long[] {500, 1000, 2000, 4000, 8000, 16_000, 32_000, 60_000, 60_000}) {
            failures.started();
            failures.failed("died");

            pass(wait - 1);
            assertThat(failures.holdingBack()).contains("died");
            pass(1);
            assertThat(failures.holdingBack()).isEmpty();
        }
    }

    @Test
    void oneDeathIsNoProblemOnceAnotherWorkerServes() {
        failures.failed("died");
        assertThat(failures.problem()).contains("died");

        failures.started();
        assertThat(failures.problem()).isEmpty();
    }

    @Test
    void aHabitOfDyingIsAProblemUntilAWorkerHasLastedAMinute() {
        for (int death = 0; death < 3; death++) {
            failures.failed("died");
            failures.started();
        }
        assertThat(failures.problem()).contains("died");

        pass(60_000);
        assertThat(failures.problem()).isEmpty();

        failures.failed("died again");
        pass(500);
        assertThat(failures.holdingBack()).isEmpty();
    }

    private void pass(long millis) {
        now += Duration.ofMillis(millis).toNanos();
    }
}
