package io.rouse.itests.distribution;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.Programs;
import io.rouse.itests.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds a user's own project against this build of Rouse. */
final class OutsideBuild implements AutoCloseable {
    private final Scratch scratch = new Scratch();
    private final Path repository = scratch.folder();

    OutsideBuild() throws IOException {
        fillRepository();
    }

    /** Runs Maven in the folder, and returns its output. */
    String run(Path folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("maven.home") + "/bin/mvn",
                "--batch-mode",
                "--no-snapshot-updates",
                "-Dmaven.repo.local=" + repository));
        command.addAll(List.of(arguments));
        return Programs.run(new ProcessBuilder(command).directory(folder.toFile()), "")
                .checkedOutput();
    }

    @Override
    public void close() {
        scratch.close();
    }

    /** Links to all that the user's repository has, beside this build's artifacts, which never go into that. */
    private void fillRepository() throws IOException {
        Path users = Path.of(System.getProperty("localRepository"));
        Path rouse = Files.createDirectories(repository.resolve("io/rouse"));
        List<Path> entries = new ArrayList<>(children(users));
        entries.addAll(children(users.resolve("io")));
        for (Path entry : entries) {
            Path link = repository.resolve(users.relativize(entry));
            if (!Files.exists(link)) {
                Files.createSymbolicLink(link, entry);
            }
        }
        Path bundles = Build.root().resolve("bundles");
        add(rouse, "parent", "pom", Build.root().resolve("pom.xml"));
        add(rouse, "bundles", "pom", bundles.resolve("pom.xml"));
        for (Path module : children(bundles)) {
            String name = module.getFileName().toString();
            if (Files.exists(module.resolve("target/rouse-" + name + "-" + Build.version() + ".jar"))) {
                add(rouse, name, "pom", module.resolve("pom.xml"));
                add(rouse, name, "jar", Build.bundle(name));
            }
        }
        Path archetype = Build.root().resolve("archetype");
        add(rouse, "archetype", "pom", archetype.resolve("pom.xml"));
        add(rouse, "archetype", "jar", archetype.resolve("target/rouse-archetype-" + Build.version() + ".jar"));
    }

    private static void add(Path group, String name, String type, Path file) throws IOException {
        Path version = Files.createDirectories(group.resolve("rouse-" + name).resolve(Build.version()));
        Files.copy(file, version.resolve("rouse-" + name + "-" + Build.version() + "." + type));
    }

    private static List<Path> children(Path parent) throws IOException {
        if (!Files.isDirectory(parent)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(parent)) {
            return children.toList();
        }
    }
}
