package io.rouse.core.internal.store;

import io.rouse.api.Durations;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where each name and application leads, as of one moment.
 *
 * @param named the store {@code default} first
 * @param slots by the name of the store; one that is refused has none
 * @param homes by application
 * @param anyReplaced whether a replaced store is known, even one that cannot be served
 * @param complete whether every strategy has reported
 */
record Routes(
        Map<String, Route> named,
        Map<String, StoreSlot> slots,
        Map<String, StoreSlot> homes,
        List<StoreSlot> replaced,
        boolean anyReplaced,
        List<Findings.Problem> problems,
        boolean complete) {
    static final Routes NONE = new Routes(Map.of(), Map.of(), Map.of(), List.of(), false, List.of(), false);

    private static final String REPLACED_REASON =
            "Its definition has changed. It is served until its instances have finished, or it is forgotten.";

    Optional<StoreSlot> home(String application) {
        return Optional.ofNullable(application.isEmpty() ? slots.get(StoreDefinition.DEFAULT) : homes.get(application));
    }

    boolean isAnyHome(StoreSlot slot) {
        return homes.containsValue(slot);
    }

    /** Where the definitions of one database differ, the longest wins. */
    Optional<Duration> retention(StoreSlot server) {
        return leadingTo(server)
                .filter(route -> !route.replaced())
                .flatMap(route ->
                        Stream.ofNullable(route.definition().properties().get(StoreDefinition.RETENTION)))
                .map(Durations::parse)
                .max(Comparator.naturalOrder());
    }

    List<StoreReport> reports() {
        Map<Object, List<Route>> stores = new LinkedHashMap<>();
        for (Route route : named.values()) {
            StoreSlot slot = slots.get(route.name());
            stores.computeIfAbsent(slot == null ? route : slot.server(), key -> new ArrayList<>())
                    .add(route);
        }
        return stores.values().stream().map(this::report).toList();
    }

    /** A report under the first of the routes, which all lead to one store. */
    StoreReport report(List<Route> routes) {
        Route first = routes.get(0);
        StoreSlot slot = slots.get(first.name());
        Standing standing = slot == null
                ? Standing.of(StoreState.UNCONFIGURED, String.valueOf(first.refusal()))
                : slot.server().standing();
        OpenStore open = standing.open();
        Optional<String> outage =
                open == null ? Optional.empty() : open.membership().outage();
        if (outage.isPresent()) {
            standing = Standing.of(StoreState.UNREACHABLE, outage.get());
        } else if (open != null && first.replaced()) {
            standing = Standing.of(StoreState.REPLACED, REPLACED_REASON);
        }
        return new StoreReport(
                first.name(),
                routes.stream().map(Route::name).toList(),
                standing.state(),
                standing.reason(),
                slot == null ? "" : first.definition().database(),
                routes.stream()
                        .map(route -> route.definition().source())
                        .distinct()
                        .collect(Collectors.joining(", ")),
                first.replaced(),
                open);
    }

    private Stream<Route> leadingTo(StoreSlot server) {
        return named.values().stream().filter(route -> {
            StoreSlot slot = slots.get(route.name());
            return slot != null && slot.server() == server;
        });
    }
}
