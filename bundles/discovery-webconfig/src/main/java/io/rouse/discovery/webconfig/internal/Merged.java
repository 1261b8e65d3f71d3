package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.Findings.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The configuration that one application sees, merged from the root down. */
final class Merged {
    static final String STORE = "sqlWorkflowInstanceStore";

    /** @param own whether it was written for this very application and not inherited */
    record Setting(Element element, boolean own) {}

    private record Layer(Section section, boolean own) {}

    private final List<Layer> layers = new ArrayList<>();
    private final Map<Section.Kind, Section> locks = new EnumMap<>(Section.Kind.class);
    private final Consumer<Problem> warnings;

    /** @param files the root's file, and that of each step of the path */
    Merged(List<String> path, List<ConfigFile> files, Consumer<Problem> warnings) {
        this.warnings = warnings;
        for (int level = 0; level < files.size(); level++) {
            boolean own = level == path.size();
            for (int from = 0; from <= level; from++) {
                for (Section section : files.get(from).at(path.subList(from, level))) {
                    if (own || section.inherited()) {
                        apply(section, own);
                    }
                }
            }
            if (files.get(level) == ConfigFile.UNKNOWN) {
                // It may have overridden any store from above, so none of those can be trusted.
                layers.removeIf(layer ->
                        namesStores(layer) && !locks.containsKey(layer.section().kind()));
            }
        }
    }

    private void apply(Section section, boolean own) {
        Section lock = locks.get(section.kind());
        if (lock != null) {
            warnings.accept(new Problem(
                    section.element().source(),
                    "<" + section.element().name() + "> is ignored, because allowOverride=\"false\" locks it at "
                            + lock.element().source() + ".",
                    "Remove the section or the lock."));
            return;
        }
        layers.add(new Layer(section, own));
        if (section.locked()) {
            locks.put(section.kind(), section);
        }
    }

    private static boolean namesStores(Layer layer) {
        return layer.section().kind() != Section.Kind.HTTP_RUNTIME
                && layer.section().kind() != Section.Kind.SERVICE_MANAGEMENT;
    }

    private List<Layer> layers(Section.Kind kind) {
        return layers.stream().filter(layer -> layer.section().kind() == kind).toList();
    }

    /** The layers after the last encrypted one, which may have overridden all before it. */
    private List<Layer> legible(Section.Kind kind) {
        List<Layer> legible = new ArrayList<>();
        for (Layer layer : layers(kind)) {
            if (layer.section().encrypted()) {
                legible.clear();
            } else {
                legible.add(layer);
            }
        }
        return legible;
    }

    /** Throws if a section of this kind is encrypted. */
    void requireLegible(Section.Kind kind) {
        for (Layer layer : layers(kind)) {
            if (layer.section().encrypted()) {
                throw layer.section().refuseAsEncrypted();
            }
        }
    }

    boolean hasOwnStoreSettings() {
        return layers.stream().anyMatch(layer -> layer.own() && namesStores(layer));
    }

    <T> Optional<T> attribute(Section.Kind kind, String name, Function<String, T> parser) {
        Optional<T> value = legible(kind).stream()
                .map(layer -> layer.section().element())
                .filter(element -> !element.text(name).isEmpty())
                .reduce((parent, child) -> child)
                .flatMap(element -> element.value(name, parser));
        if (value.isEmpty()) {
            requireLegible(kind);
        }
        return value;
    }

    Optional<Setting> connectionString(String name) {
        Setting found = null;
        for (Layer layer : legible(Section.Kind.CONNECTION_STRINGS)) {
            if (layer.section().clears()) {
                found = null;
            }
            for (Element entry : layer.section().entries().getOrDefault(Element.fold(name), List.of())) {
                if (entry.is("remove")) {
                    found = null;
                } else if (entry.is("add")) {
                    if (found != null) {
                        warnIfChanged(found.element(), entry);
                    }
                    found = new Setting(entry, layer.own());
                }
            }
        }
        if (found == null) {
            requireLegible(Section.Kind.CONNECTION_STRINGS);
        }
        return Optional.ofNullable(found);
    }

    private void warnIfChanged(Element earlier, Element later) {
        if (Stream.of("connectionString", "providerName")
                .anyMatch(attribute -> !earlier.text(attribute).equals(later.text(attribute)))) {
            warnings.accept(new Problem(
                    later.source(),
                    "The connection string " + later.text("name") + " was already added at " + earlier.source()
                            + ". The later one is used.",
                    "Put a <remove> of that name before it."));
        }
    }

    Collection<Element> services() {
        Map<String, Element> services = new LinkedHashMap<>();
        for (Layer layer : legible(Section.Kind.SERVICES)) {
            for (Element child : layer.section().element().children()) {
                if (!dropsFrom(services, child, child.text("name")) && child.is("service")) {
                    services.put(child.text("name"), child);
                }
            }
        }
        if (services.isEmpty()) {
            requireLegible(Section.Kind.SERVICES);
        }
        return services.values();
    }

    Map<String, Behavior> behaviors() {
        Map<String, Behavior> behaviors = new LinkedHashMap<>();
        for (Layer layer : legible(Section.Kind.BEHAVIORS)) {
            for (Element group : layer.section().element().children("serviceBehaviors")) {
                for (Element child : group.children()) {
                    if (!dropsFrom(behaviors, child, child.text("name")) && child.is("behavior")) {
                        behaviors
                                .computeIfAbsent(child.text("name"), name -> new Behavior())
                                .merge(child, layer.own());
                    }
                }
            }
        }
        return behaviors;
    }

    /** Carries out a {@code <clear>} or {@code <remove>}, and says whether the element was one. */
    private static boolean dropsFrom(Map<String, ?> collection, Element element, String key) {
        if (element.is("clear")) {
            collection.clear();
        } else if (element.is("remove")) {
            collection.remove(key);
        }
        return element.is("clear") || element.is("remove");
    }

    /** A service behaviour, in which a child's element replaces the parent's whole. */
    static final class Behavior {
        private final Map<String, Setting> settings = new HashMap<>();

        private void merge(Element behavior, boolean own) {
            for (Element child : behavior.children()) {
                if (!dropsFrom(settings, child, Element.fold(child.text("name")))) {
                    settings.put(Element.fold(child.name()), new Setting(child, own));
                }
            }
        }

        Optional<Setting> setting(String name) {
            return Optional.ofNullable(settings.get(Element.fold(name)));
        }

        Optional<Element> element(String name) {
            return setting(name).map(Setting::element);
        }
    }
}
