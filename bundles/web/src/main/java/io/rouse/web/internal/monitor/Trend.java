package io.rouse.web.internal.monitor;

import io.rouse.api.Status;
import io.rouse.api.operator.Meters;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last hour of this node's {@link Meters}, for the console's charts. */
public final class Trend {
    static final Duration PERIOD = Duration.ofSeconds(5);
    static final int MOST_SAMPLES = (int) Duration.ofHours(1).dividedBy(PERIOD);

    private final Deque<Sample> samples = new ArrayDeque<>();
    private Totals before;

    /**
     * What happened since the sample before.
     *
     * @param started a second, on this node, as is {@code finished}
     * @param backlog of the whole farm; null if it could not be counted
     * @param latenessMillis the mean of the timers that fired on this node; null if none did
     */
    public record Sample(
            Instant at,
            double started,
            double finished,
            @Nullable Long backlog,
            @Nullable Long latenessMillis) {}

    private record Totals(Instant at, long started, long finished, long timers, long lateness) {
        static Totals read(Instant now) {
            long started = 0;
            long finished = 0;
            for (Meters.OfWorkflow workflow : Meters.workflows().values()) {
                started += workflow.starts().sum();
                finished += Stream.of(Status.values())
                        .mapToLong(status -> workflow.ends(status).sum())
                        .sum();
            }
            Meters.Histogram late = Meters.TIMER_LATENESS;
            return new Totals(
                    now, started, finished, Arrays.stream(late.counts()).sum(), late.sum());
        }
    }

    Trend(Instant now) {
        before = Totals.read(now);
    }

    synchronized void add(Instant now, @Nullable Long backlog) {
        Totals totals = Totals.read(now);
        double seconds = Math.max(1, Duration.between(before.at(), now).toMillis()) / 1000.0;
        long timers = totals.timers() - before.timers();
        samples.add(new Sample(
                now,
                (totals.started() - before.started()) / seconds,
                (totals.finished() - before.finished()) / seconds,
                backlog,
                timers == 0 ? null : (totals.lateness() - before.lateness()) / timers));
        if (samples.size() > MOST_SAMPLES) {
            samples.remove();
        }
        before = totals;
    }

    synchronized List<Sample> samples() {
        return List.copyOf(samples);
    }
}
