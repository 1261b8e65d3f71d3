package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.Findings.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scans the tree again and again, keeping each application's last good definition. For one thread. */
final class Survey {
    /** What came of the files that an application saw. */
    private record Outcome(
            List<ConfigFile> files,
            Binder.Standing standing,
            Optional<Binding> binding,
            List<Problem> problems,
            boolean refused) {}

    private final Tree tree;
    private final Overrides overrides;
    private final XmlParser parser = new XmlParser();
    private final Folder root;
    private Map<String, Outcome> outcomes = Map.of();

    Survey(Path root, Overrides overrides) {
        this.tree = new Tree(root);
        this.root = new Folder(root, 0);
        this.overrides = overrides;
    }

    int filesParsed() {
        return parser.parsed();
    }

    Findings scan(Lookout lookout) {
        Map<String, Outcome> latest = new TreeMap<>();
        Report report = new Report();
        if (root.refresh(tree, parser, lookout)) {
            visit(root, List.of(), List.of(root.config()), lookout, latest, report);
        } else {
            report.add(new Problem(
                    tree.root().toString(),
                    "The root of the Web.config files is not a folder that can be read.",
                    "Create it, or mend root in " + Overrides.FILE + "."));
        }
        outcomes = latest;
        latest.forEach((name, outcome) -> {
            outcome.binding().ifPresent(report::add);
            outcome.problems().forEach(problem -> report.add(name, problem));
        });
        if (report.isEmpty() && root.config().wasRead()) {
            report.add(new Problem(
                    tree.root().toString(),
                    "The root has a Web.config, but no application below it has a store.",
                    "Applications go in ROOT/SITE/APP. If this folder is one, set root two levels higher."));
        }
        return report.findings(overrides, lookout);
    }

    private void visit(
            Folder folder,
            List<String> path,
            List<ConfigFile> files,
            Lookout lookout,
            Map<String, Outcome> latest,
            Report report) {
        folder.problem().ifPresent(report::add);
        boolean parent = false;
        for (Map.Entry<String, Folder> entry : folder.children().entrySet()) {
            Folder child = entry.getValue();
            if (child.refresh(tree, parser, lookout)) {
                parent |= child.config() != ConfigFile.ABSENT;
                visit(child, with(path, entry.getKey()), with(files, child.config()), lookout, latest, report);
            }
        }
        if (!path.isEmpty() && folder.config() != ConfigFile.UNKNOWN) {
            String name = String.join("/", path);
            Outcome before = outcomes.get(name);
            Binder.Standing standing = Binder.Standing.CANDIDATE;
            if (path.size() > 1 && folder.config().wasRead()) {
                standing = Binder.Standing.APPLICATION;
            } else if (parent && (before == null || before.binding().isEmpty())) {
                standing = Binder.Standing.PARENT;
            }
            latest.put(name, outcome(folder, path, files, standing, before));
        }
    }

    private Outcome outcome(
            Folder folder,
            List<String> path,
            List<ConfigFile> files,
            Binder.Standing standing,
            @Nullable Outcome before) {
        if (before != null
                && !before.refused()
                && before.standing() == standing
                && before.files().equals(files)) {
            return new Outcome(files, standing, before.binding(), before.problems(), false);
        }
        List<Problem> problems = new ArrayList<>();
        try {
            Merged merged = new Merged(path, files, problems::add);
            Binder binder = new Binder(merged, tree, folder.path(), overrides, problems::add);
            return new Outcome(files, standing, binder.bind(String.join("/", path), standing), problems, false);
        } catch (Refusal refusal) {
            problems.add(refusal.problem());
            return new Outcome(files, standing, before == null ? Optional.empty() : before.binding(), problems, true);
        }
    }

    private static <T> List<T> with(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
