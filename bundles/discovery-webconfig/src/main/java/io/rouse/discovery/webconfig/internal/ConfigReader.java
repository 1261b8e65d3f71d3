package io.rouse.discovery.webconfig.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads one Web.config and the files that its configSource attributes name. */
final class ConfigReader {
    static final int MOST_MEGABYTES = 4;

    private static final Pattern SLASHES = Pattern.compile("[/\\\\]");

    private final Tree tree;
    private final Path folder;
    private final XmlParser parser;
    private final Lookout lookout;
    private final Map<String, List<Section>> sections = new HashMap<>();
    private int bytesLeft = MOST_MEGABYTES << 20;

    ConfigReader(Tree tree, Path folder, XmlParser parser, Lookout lookout) {
        this.tree = tree;
        this.folder = folder;
        this.parser = parser;
        this.lookout = lookout;
    }

    ConfigFile read(Path file) {
        Element configuration = parse(file, "configuration");
        collect(configuration, "", true, false);
        for (Element location : configuration.children("location")) {
            collect(
                    location,
                    target(location),
                    location.value("inheritInChildApplications", Values::flag).orElse(true),
                    !location.value("allowOverride", Values::flag).orElse(true));
        }
        return new ConfigFile(sections);
    }

    private static String target(Element location) {
        List<String> steps = SLASHES.splitAsStream(location.text("path"))
                .filter(step -> !step.isEmpty() && !step.equals("."))
                .toList();
        if (steps.contains("..")) {
            throw location.refuse("The path of a <location> leads upwards.", "Give a path below this file's folder.");
        }
        return ConfigFile.key(steps);
    }

    private void collect(Element container, String path, boolean inherited, boolean locked) {
        for (Section.Kind kind : Section.Kind.values()) {
            for (Element element : kind.in(container)) {
                Element whole = element.text("configSource").isEmpty() ? element : external(element);
                sections.computeIfAbsent(path, key -> new ArrayList<>())
                        .add(Section.of(kind, whole, inherited, locked));
            }
        }
    }

    private Element external(Element section) {
        if (!section.children().isEmpty()) {
            throw section.refuse(
                    "<" + section.name() + "> has both a configSource and content of its own.", "Keep one of them.");
        }
        Element whole = parse(externalFile(section), section.name());
        if (!whole.text("configSource").isEmpty()) {
            throw whole.refuse("A configSource file cannot name another.", "Put the section itself in this file.");
        }
        return whole;
    }

    private Path externalFile(Element section) {
        String written = section.text("configSource");
        Supplier<Refusal> misplaced = () -> section.refuse(
                "The configSource of <" + section.name()
                        + "> is not a relative path, with backslashes, that stays in this file's folder.",
                "Put the file in or below " + folder + ", and name it like config\\connections.config.");
        if (written.contains("/") || written.contains(":") || written.startsWith("\\")) {
            throw misplaced.get();
        }
        try {
            Path file = tree.follow(folder, written, lookout::look)
                    .filter(path -> path.startsWith(folder))
                    .orElseThrow(misplaced);
            if (!lookout.look(file).isFile()) {
                throw section.refuse(
                        "The configSource names " + file + ", which is no file.", "Add it, or mend the name.");
            }
            return file;
        } catch (InvalidPathException e) {
            throw misplaced.get();
        }
    }

    private Element parse(Path file, String rootName) {
        Element root = parser.parse(file, bytes(file));
        if (!root.is(rootName)) {
            throw root.refuse("The outermost element is <" + root.name() + ">.", "It must be <" + rootName + ">.");
        }
        return root;
    }

    private byte[] bytes(Path file) {
        Stamp stamp = lookout.look(file);
        tree.require(file);
        if (Files.isSymbolicLink(file)) {
            Path real = Tree.real(file);
            lookout.look(real.resolve("..").normalize());
            lookout.look(real);
        }
        if (!stamp.isFile()) {
            throw new Refusal(file.toString(), "It is not a regular file.", "Replace it with one.");
        }
        if (stamp.everyoneMayWrite()) {
            throw new Refusal(
                    file.toString(),
                    "Everyone may write this file, so anyone could send its workflows to another database.",
                    "Take that right away with chmod o-w.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(bytesLeft + 1);
            bytesLeft -= bytes.length;
            if (bytesLeft < 0) {
                throw new Refusal(
                        file.toString(),
                        "The file is past the limit of " + MOST_MEGABYTES
                                + " MB for a Web.config with its configSource files.",
                        "Make it smaller, or move settings down into the applications' own files.");
            }
            return bytes;
        } catch (IOException e) {
            throw Refusal.unreadable(file, e);
        }
    }
}
