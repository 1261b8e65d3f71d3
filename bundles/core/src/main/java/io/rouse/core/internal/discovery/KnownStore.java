package io.rouse.core.internal.discovery;

import io.rouse.spi.discovery.StoreDefinition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A definition that has been opened on this node.
 *
 * @param borrowed whether its connections came from a data source, so that it cannot be opened from this record
 * @param replaced whether its name has since been given to another database
 */
public record KnownStore(
        String name,
        String url,
        Map<String, String> properties,
        String source,
        boolean borrowed,
        UUID id,
        String location,
        boolean replaced) {
    private static final String OLD = ".old-";
    private static final int ID_DIGITS = 8;

    public KnownStore {
        properties = Map.copyOf(properties);
        Stream.of(name, url, source, id, location).forEach(Objects::requireNonNull);
    }

    static KnownStore of(StoreDefinition store, UUID id, String location) {
        return new KnownStore(
                store.name(),
                store.url(),
                store.properties(),
                store.source(),
                store.dataSource() != null,
                id,
                location,
                false);
    }

    /** Whether the label is that of a database which once had this name. */
    public static boolean isEarlier(String label, String name) {
        return label.startsWith(name + OLD) && label.length() == name.length() + OLD.length() + ID_DIGITS;
    }

    KnownStore asReplaced() {
        return new KnownStore(name, url, properties, source, borrowed, id, location, true);
    }

    /** The name that operators know it by. */
    public String label() {
        String digits = id.toString();
        return replaced ? name + OLD + digits.substring(digits.length() - ID_DIGITS) : name;
    }

    public StoreDefinition definition() {
        return new StoreDefinition(label(), url, properties, null, source);
    }

    /** How to open it. A borrowed one needs its data source to be on offer still, in one of these definitions. */
    public Optional<StoreDefinition> definitionAmong(List<StoreDefinition> offered) {
        return borrowed
                ? offered.stream()
                        .filter(it -> it.name().equals(name) && it.source().equals(source) && it.dataSource() != null)
                        .findFirst()
                        .map(it -> new StoreDefinition(label(), it.url(), it.properties(), it.dataSource(), source))
                : Optional.of(definition());
    }

    boolean isImplicit() {
        return properties.containsKey(StoreDefinition.IMPLICIT);
    }

    boolean isReachedBy(Target target) {
        return url.equals(target.url())
                && borrowed == (target.dataSource() != null)
                && Target.of(definition()).properties().equals(target.properties());
    }

    /** Leaves out what may hold a password. */
    @Override
    public String toString() {
        return definition().toString();
    }
}
