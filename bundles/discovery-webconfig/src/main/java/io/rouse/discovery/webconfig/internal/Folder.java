package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.Findings.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The root, a site or an application's folder. It remembers its last good Web.config, and reads only what changed. */
final class Folder {
    /** ASP.NET's own folders, whose Web.config files belong to no application. */
    private static final Pattern RESERVED = Pattern.compile(
            "\\..*|lost\\+found|views|bin|obj|app_(browsers|code|data|globalresources|localresources|start|themes|webreferences)",
            Pattern.CASE_INSENSITIVE);

    private static final int APPLICATION_DEPTH = 2;

    private final Path path;
    private final int depth;
    private final Map<Path, Stamp> inputs = new LinkedHashMap<>();
    private Map<String, Folder> children = Map.of();
    private ConfigFile config = ConfigFile.UNKNOWN;
    private @Nullable Problem problem;

    Folder(Path path, int depth) {
        this.path = path;
        this.depth = depth;
    }

    Path path() {
        return path;
    }

    Map<String, Folder> children() {
        return children;
    }

    ConfigFile config() {
        return config;
    }

    Optional<Problem> problem() {
        return Optional.ofNullable(problem);
    }

    /** Returns false if the folder is not there. */
    boolean refresh(Tree tree, XmlParser parser, Lookout lookout) {
        if (!inputs.isEmpty()
                && inputs.entrySet().stream()
                        .allMatch(input -> input.getValue().stillHolds(lookout.look(input.getKey())))) {
            return true;
        }
        inputs.clear();
        problem = null;
        if (!Files.isDirectory(path)) {
            return false;
        }
        try {
            read(tree, parser, input -> inputs.computeIfAbsent(input, lookout::look));
        } catch (Refusal refusal) {
            problem = refusal.problem();
            if (refusal.passing()) {
                inputs.clear();
            }
        }
        return true;
    }

    private void read(Tree tree, XmlParser parser, Lookout lookout) {
        tree.require(path);
        lookout.look(path);
        List<Path> entries = Tree.list(path);
        if (depth < APPLICATION_DEPTH) {
            Map<String, Folder> found = new TreeMap<>();
            for (Path entry : entries) {
                String name = Tree.name(entry);
                // A link's target may come later.
                if (!RESERVED.matcher(name).matches() && (Files.isDirectory(entry) || Files.isSymbolicLink(entry))) {
                    found.put(name, children.getOrDefault(name, new Folder(entry, depth + 1)));
                }
            }
            children = found;
        }
        config = Tree.named("Web.config", entries)
                .map(new ConfigReader(tree, path, parser, lookout)::read)
                .orElse(ConfigFile.ABSENT);
    }
}
