package io.rouse.web.internal.monitor;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Versions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The figures that are read from the stores. One that cannot be read is left out, never shown as zero. */
final class Gauges {
    private static final Logger LOG = LoggerFactory.getLogger(Gauges.class);
    private static final int MOST_COMMANDS = 1000;

    private final MeterRegistry registry;
    private final Map<MultiGauge, Function<Operations, Map<Tags, Number>>> readers = new LinkedHashMap<>();

    Gauges(MeterRegistry registry) {
        this.registry = registry;
        single(
                "rouse.backlog",
                "Instances that have something to do and are not loaded",
                service -> backlog(instances(service)));
        single(
                "rouse.instances.suspended.by.error",
                "Instances that an error suspended",
                service -> instances(service)
                        .count(Filter.ALL.and("status", "suspended").and("reason", "error"), null)
                        .total());
        single("rouse.instances.without.code", "Unfinished instances whose version no node has", Gauges::withoutCode);
        single(
                "rouse.commands.failed",
                "Commands that used up their attempts",
                service -> commands(service, true).count());
        single("rouse.command.age.seconds", "Age of the oldest pending command", Gauges::commandAge);
        add("rouse.instances", "Unfinished instances", Gauges::unfinished);
        add(
                "rouse.store.up",
                "Whether this node serves the store",
                service -> service.farm(Monitoring.SELF).stores().stream()
                        .collect(Collectors.toMap(
                                store -> Tags.of("store", store.name()),
                                store -> isOpen(store) ? 1 : 0,
                                (one, same) -> one)));
    }

    void refresh(Supplier<Operations> service) {
        readers.forEach((gauge, reader) -> {
            List<MultiGauge.Row<?>> rows = new ArrayList<>();
            try {
                reader.apply(service.get()).forEach((tags, value) -> rows.add(MultiGauge.Row.of(tags, value)));
            } catch (RouseException e) {
                LOG.debug("A gauge cannot be read", e);
            }
            gauge.register(rows, true);
        });
    }

    static boolean isOpen(Farm.Store store) {
        return store.state().equals("open");
    }

    static long backlog(Instances instances) {
        return instances
                .count(Filter.ALL.and("status", "runnable,waiting").and("due-before", "now"), null)
                .total();
    }

    private static Map<Tags, Number> unfinished(Operations service) {
        Map<String, Long> counts = instances(service)
                .count(Filter.ALL.and("status", "unfinished"), "status")
                .groups();
        return Stream.of(Status.values())
                .filter(status -> !status.isFinished())
                .collect(Collectors.toMap(
                        status -> Tags.of("status", status.label()),
                        status -> counts.getOrDefault(status.label(), 0L)));
    }

    private static long withoutCode(Operations service) {
        return service.versions(Monitoring.SELF).list(null).items().stream()
                .filter(version -> version.nodes().isEmpty())
                .mapToLong(Versions.View::unfinished)
                .sum();
    }

    private static double commandAge(Operations service) {
        return commands(service, false)
                .filter(command -> command.state().equals("pending"))
                .mapToDouble(command -> command.ageMillis() / 1000.0)
                .max()
                .orElse(0);
    }

    private static Stream<Commands.View> commands(Operations service, boolean onlyFailed) {
        return service.commands(Monitoring.SELF).list(onlyFailed, null, MOST_COMMANDS).items().stream();
    }

    private static Instances instances(Operations service) {
        return service.instances(Monitoring.SELF);
    }

    private void single(String name, String description, Function<Operations, Number> reader) {
        add(name, description, service -> Map.of(Tags.empty(), reader.apply(service)));
    }

    private void add(String name, String description, Function<Operations, Map<Tags, Number>> reader) {
        readers.put(MultiGauge.builder(name).description(description).register(registry), reader);
    }
}
