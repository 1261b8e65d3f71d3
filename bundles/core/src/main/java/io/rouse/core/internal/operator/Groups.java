package io.rouse.core.internal.operator;

import io.rouse.api.Durations;
import io.rouse.api.operator.Spelling;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Grouping;
import io.rouse.spi.store.InstanceQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what a user wants counts grouped by. */
final class Groups {
    static final Counter BY_STORE =
            (store, query) -> Map.of(store.name(), store.store().queries().count(query));
    static final Counter BY_STATUS = labelled(Grouping.Field.STATUS);

    private static final List<String> FIELDS = List.of(
            "workflow",
            "version",
            "application",
            "store",
            "status",
            "reason",
            "node",
            "attribute",
            "created",
            "updated",
            "due");
    private static final Duration USUAL_SPAN = Duration.ofHours(1);

    interface Counter {
        Map<String, Long> count(OpenStore store, InstanceQuery query);
    }

    private Groups() {}

    static Counter by(String typed) {
        String[] parts = typed.split("[:=]", 2);
        String field = Spelling.choose("grouping", parts[0], FIELDS);
        String detail = parts.length > 1 ? parts[1] : null;
        return switch (field) {
            case "attribute" ->
                stored(new Grouping.Attribute(Limits.DEFAULTS.name("The NAME of attribute:NAME", detail)));
            case "created", "updated", "due" ->
                renamed(
                        new Grouping.Time(Spelling.choose("time", field, Grouping.TimeField.class), spanMillis(detail)),
                        key -> key.isEmpty()
                                ? key
                                : Instant.ofEpochMilli(Long.parseLong(key)).toString());
            default -> {
                if (detail != null) {
                    throw Errors.invalid("The grouping " + field + " takes nothing after its name.");
                }
                yield plain(field);
            }
        };
    }

    static long total(Map<String, Long> groups) {
        return groups.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Counts by version, in the order of the catalogue. */
    static Map<Catalogue.Listing, Long> byListing(OpenStore store, InstanceQuery query) {
        Map<String, Long> counts = store.store().queries().countBy(query, Grouping.Field.VERSION);
        Map<Catalogue.Listing, Long> listed = new LinkedHashMap<>();
        store.catalogue()
                .refresh()
                .listings()
                .forEach(it -> listed.put(it, counts.getOrDefault(it.workflow().toString(), 0L)));
        return listed;
    }

    private static Counter plain(String field) {
        return switch (field) {
            case "workflow" -> stored(Grouping.Field.WORKFLOW);
            case "version" -> stored(Grouping.Field.VERSION);
            case "node" -> stored(Grouping.Field.HOLDER);
            case "status" -> BY_STATUS;
            case "reason" -> labelled(Grouping.Field.SUSPENDED_BY);
            case "store" -> BY_STORE;
            default ->
                (store, query) -> byListing(store, query).entrySet().stream()
                        .filter(group -> group.getValue() > 0)
                        .collect(Collectors.toMap(
                                group -> Typed.application(group.getKey().application()),
                                Map.Entry::getValue,
                                Long::sum));
        };
    }

    private static long spanMillis(@Nullable String typed) {
        long millis = (typed == null ? USUAL_SPAN : Durations.parse(typed)).toMillis();
        if (millis < 1000) {
            throw Errors.invalid("Times are grouped by spans of at least 1s, not " + typed + ".");
        }
        return millis;
    }

    private static Counter labelled(Grouping grouping) {
        return renamed(grouping, key -> key.toLowerCase(Locale.ROOT));
    }

    private static Counter stored(Grouping grouping) {
        return renamed(grouping, key -> key);
    }

    private static Counter renamed(Grouping grouping, UnaryOperator<String> name) {
        return (store, query) -> store.store().queries().countBy(query, grouping).entrySet().stream()
                .collect(Collectors.toMap(group -> name.apply(group.getKey()), Map.Entry::getValue));
    }
}
