package io.rouse.core.internal.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.runtime.ThreadScheduler;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BeatsTest {
    @Test
    void aPollThatHangsHoldsUpNoOtherOnItsBeat() {
        try (ThreadScheduler scheduler = new ThreadScheduler("beats")) {
            Beats beats = new Beats(scheduler);
            CompletableFuture<Boolean> second = new CompletableFuture<>();
            CompletableFuture<Boolean> first = new CompletableFuture<>();
            long beat = scheduler.nanoTime() + Duration.ofMillis(100).toNanos();

            beats.schedule(beat, () -> first.complete(second.join()));
            beats.schedule(beat, () -> second.complete(true));

            assertThat(first.join()).isTrue();
        }
    }

    @Test
    void periodsThatBeginAtAnyTimeEndOnFewBeatsAndNeverLate() {
        assertThat(LongStream.range(-250, 250).map(now -> Beats.endOf(now, 500)).distinct())
                .hasSize(10);
        assertThat(LongStream.range(-250, 250).map(now -> Beats.endOf(now, 500) - now))
                .allMatch(delay -> delay > 450 && delay <= 500);
    }
}
