package io.rouse.discovery.datasource.internal;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.Findings.Problem;
import io.rouse.spi.discovery.StoreDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A DataSource service with what its properties say. Nothing here calls the DataSource. */
record MarkedSource(
        long id, int ranking, String store, List<String> applications, DataSource dataSource, String source) {
    static final String STORE = "rouse.store";
    static final String APPLICATIONS = "rouse.applications";

    private static final Pattern COMMA = Pattern.compile(",");

    static long idIn(Map<String, ?> properties) {
        return properties.get("service.id") instanceof Long id ? id : 0;
    }

    static MarkedSource of(DataSource dataSource, Map<String, ?> properties) {
        List<String> stores = names(properties.get(STORE));
        Object label = properties.get("osgi.jndi.service.name");
        return new MarkedSource(
                idIn(properties),
                parseRanking(properties.get("service.ranking")),
                stores.size() == 1 ? stores.get(0) : "",
                names(properties.get(APPLICATIONS)),
                dataSource,
                "DataSource service " + (label == null ? idIn(properties) : label));
    }

    /** A ranking from a .cfg file is text. */
    private static int parseRanking(@Nullable Object value) {
        String text = String.valueOf(value).strip();
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    private static List<String> names(@Nullable Object value) {
        Stream<?> parts = value instanceof Object[] array
                ? Arrays.stream(array)
                : value instanceof Collection<?> collection ? collection.stream() : Stream.ofNullable(value);
        return parts.flatMap(part -> COMMA.splitAsStream(String.valueOf(part)))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** The findings of all services. Where two claim a name, the higher ranking wins, and then the older service. */
    static Findings findings(Collection<MarkedSource> services) {
        Map<String, MarkedSource> stores = new TreeMap<>();
        Map<String, MarkedSource> applications = new TreeMap<>();
        List<MarkedSource> outranked = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        List<MarkedSource> bestFirst = services.stream()
                .sorted(Comparator.comparingInt(MarkedSource::ranking)
                        .reversed()
                        .thenComparingLong(MarkedSource::id))
                .toList();
        for (MarkedSource service : bestFirst) {
            if (service.store.isEmpty()) {
                problems.add(
                        new Problem(service.source, STORE + " does not hold one name.", "Set it to the store's name."));
            } else if (service.claim("store", service.store, stores, problems)) {
                service.applications.forEach(name -> service.claim("application", name, applications, problems));
            } else {
                outranked.add(service);
            }
        }
        return new Findings(
                Stream.concat(stores.values().stream(), outranked.stream())
                        .map(MarkedSource::definition)
                        .toList(),
                applications.entrySet().stream()
                        .map(bound -> ApplicationDefinition.of(
                                bound.getKey(), bound.getValue().store, bound.getValue().source))
                        .toList(),
                problems);
    }

    private boolean claim(String kind, String name, Map<String, MarkedSource> claims, List<Problem> problems) {
        MarkedSource holder = claims.putIfAbsent(name, this);
        if (holder != null && holder.ranking == ranking) {
            problems.add(new Problem(
                    source,
                    "The " + kind + " " + name + " is also claimed by " + holder.source
                            + ", which came first and is used.",
                    "Change one of the names, or give one service a higher service.ranking."));
        }
        return holder == null;
    }

    private StoreDefinition definition() {
        return new StoreDefinition(store, "datasource:" + store, Map.of(), dataSource, source);
    }
}
