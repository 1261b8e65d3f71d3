package io.rouse.database.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StoreClockTest {
    private static final long MILLI = 1_000_000;

    private final AtomicLong nanos = new AtomicLong(10 * MILLI);
    private final StoreClock clock = new StoreClock(nanos::get);

    @BeforeEach
    void sample() {
        clock.adjust(5_000, 0, 10 * MILLI);
    }

    @Test
    void itRunsOnFromTheDatabasesAnswer() {
        nanos.addAndGet(250 * MILLI);

        assertThat(clock.now().toEpochMilli()).isEqualTo(5_250);
    }

    @Test
    void aSlowAnswerDoesNotSetItBack() {
        nanos.set(910 * MILLI);
        clock.adjust(5_100, 110 * MILLI, nanos.get());

        assertThat(clock.now().toEpochMilli()).isEqualTo(5_900);
    }

    @Test
    void itFollowsADatabaseThatStepsBack() {
        nanos.set(112 * MILLI);
        clock.adjust(1_000, 110 * MILLI, nanos.get());

        assertThat(clock.now().toEpochMilli()).isBetween(1_000L, 1_003L);
    }
}
