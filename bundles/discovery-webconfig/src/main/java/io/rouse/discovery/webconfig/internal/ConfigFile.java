package io.rouse.discovery.webconfig.internal;

import java.util.List;
import java.util.Map;

/**
 * What one folder's Web.config says: its sections, by the path below that folder which they are for. Two are equal only
 * if they come from the same reading, which costs nothing to tell.
 */
final class ConfigFile {
    /** The folder has none. */
    static final ConfigFile ABSENT = new ConfigFile(Map.of());
    /** It has been broken for as long as it has been watched. */
    static final ConfigFile UNKNOWN = new ConfigFile(Map.of());

    private final Map<String, List<Section>> sections;

    ConfigFile(Map<String, List<Section>> sections) {
        this.sections = sections;
    }

    static String key(List<String> path) {
        return Element.fold(String.join("/", path));
    }

    boolean wasRead() {
        return this != ABSENT && this != UNKNOWN;
    }

    List<Section> at(List<String> path) {
        return sections.getOrDefault(key(path), List.of());
    }
}
