package io.rouse.web.internal.monitor;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.rouse.api.Status;
import io.rouse.api.operator.Meters;
import io.rouse.api.operator.Operations;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Shows the {@link Meters} and the {@link Gauges} to Prometheus. All its work is done at a scrape. */
final class Exposition {
    static final String MEDIA_TYPE = "text/plain;version=0.0.4;charset=utf-8";

    private static final Duration GAUGES_KEPT = Duration.ofSeconds(5);
    private static final double MILLIS_A_SECOND = 1000;

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Gauges gauges = new Gauges(registry);
    private final Set<String> counted = new HashSet<>();
    private final Supplier<Operations> service;
    private final InstantSource time;
    private Instant staleAt = Instant.MIN;

    Exposition(Supplier<Operations> service, InstantSource time) {
        this.service = service;
        this.time = time;
        Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
        counter("rouse.takeovers", "Instances loaded after their holder vanished", Meters.TAKEOVERS);
        histogram(
                "rouse_timer_lateness_seconds",
                "From a timer's due time until its workflow went on",
                MILLIS_A_SECOND,
                () -> Map.of(Labels.EMPTY, Meters.TIMER_LATENESS));
        histogram("rouse_commit_batch_size", "Writes in one commit", 1, () -> Map.of(Labels.EMPTY, Meters.BATCH_SIZE));
        histogram(
                "rouse_step_seconds",
                "How long an attempt at a step took",
                MILLIS_A_SECOND,
                () -> Meters.workflows().entrySet().stream()
                        .collect(Collectors.toMap(
                                entry -> Labels.of("workflow", entry.getKey()),
                                entry -> entry.getValue().steps())));
    }

    String scrape() {
        if (!time.instant().isBefore(staleAt)) {
            gauges.refresh(service);
            staleAt = time.instant().plus(GAUGES_KEPT);
        }
        Meters.workflows().forEach((workflow, meters) -> {
            if (counted.add(workflow)) {
                count(workflow, meters);
            }
        });
        return registry.scrape();
    }

    private void count(String workflow, Meters.OfWorkflow meters) {
        counter("rouse.starts", "Instances started", meters.starts(), "workflow", workflow);
        Stream.of(Status.values())
                .filter(Status::isFinished)
                .forEach(status -> counter(
                        "rouse.completions",
                        "Instances that ended",
                        meters.ends(status),
                        "workflow",
                        workflow,
                        "status",
                        status.label()));
    }

    private void counter(String name, String description, LongAdder adder, String... tags) {
        FunctionCounter.builder(name, adder, LongAdder::sum)
                .description(description)
                .tags(tags)
                .register(registry);
    }

    // Micrometer can show only the histograms that it fills itself, so these go to its Prometheus registry.
    private void histogram(String name, String help, double perUnit, Supplier<Map<Labels, Meters.Histogram>> series) {
        Collector collector = () -> {
            HistogramSnapshot.Builder snapshot =
                    HistogramSnapshot.builder().name(name).help(help);
            series.get().forEach((labels, histogram) -> {
                DoubleStream bounds = Arrays.stream(histogram.bounds()).mapToDouble(bound -> bound / perUnit);
                double[] all = DoubleStream.concat(bounds, DoubleStream.of(Double.POSITIVE_INFINITY))
                        .toArray();
                snapshot.dataPoint(HistogramSnapshot.HistogramDataPointSnapshot.builder()
                        .labels(labels)
                        .classicHistogramBuckets(ClassicHistogramBuckets.of(all, histogram.counts()))
                        .sum(histogram.sum() / perUnit)
                        .build());
            });
            return snapshot.build();
        };
        registry.getPrometheusRegistry().register(collector);
    }
}
