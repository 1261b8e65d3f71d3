package io.rouse.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What Maven built in this checkout. */
public final class Build {
    private static final List<String> FACTS = Unchecked.get(() -> {
        try (InputStream in = requireNonNull(Build.class.getResourceAsStream("build.txt"))) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    });

    private Build() {}

    /** The top folder of the checkout. */
    public static Path root() {
        return Path.of(FACTS.get(0)).normalize();
    }

    public static String version() {
        return FACTS.get(1);
    }

    public static Path archive() {
        return built("karaf-assembly/target/rouse-" + version() + ".tar.gz");
    }

    public static Path kar() {
        return built("features/target/rouse-features-" + version() + "-all.kar");
    }

    /** The jar of a module under {@code bundles/}, such as {@code store-sql}. */
    public static Path bundle(String name) {
        return built("bundles/" + name + "/target/rouse-" + name + "-" + version() + ".jar");
    }

    /** Where a tool that {@code ./run test} installs is, such as {@code pgbouncer}. */
    public static Path tool(String name) {
        return Path.of(Programs.run(root().resolve("scripts/find-tool").toString(), name)
                .checkedOutput());
    }

    /** The home of another JDK that {@code ./run test} installs. */
    public static Path jdk(int release) {
        return tool("openjdk-" + release).resolve("../..").normalize();
    }

    private static Path built(String path) {
        Path file = root().resolve(path);
        if (!Files.isRegularFile(file)) {
            throw new IllegalStateException(file + " is missing. Build it with: ./mvnw -DskipTests package");
        }
        return file;
    }
}
