package io.rouse.itests.distribution;

import io.rouse.itests.support.BundleJar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An outside author's bundle. Its workflow {@code gated} takes a folder and runs two steps, each of which adds a line to
 * a file there. The second then blocks until the file {@code open} exists, and throws if {@code bug} does.
 */
final class GatedBundle {
    private GatedBundle() {}

    static BundleJar version(int version) {
        return BundleJar.named("com.example.gated" + version).source(source(version));
    }

    static String input(Path folder) {
        return "'\"" + folder + "\"'";
    }

    static int runs(Path folder, String step) {
        try {
            return Files.exists(folder.resolve(step))
                    ? Files.readAllLines(folder.resolve(step)).size()
                    : 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String source(int version) {
        return """
            package com.example.gated;

            import io.rouse.api.*;
            import java.nio.file.*;
            import org.osgi.service.component.annotations.Component;

            @Component(property = {"workflow.name=gated", "workflow.version:Integer=%1$d"})
            public class Gated implements Workflow<String, String> {
                public String run(WorkflowContext context, String input) {
                    Path folder = Path.of(input);
                    context.step("first", String.class, () -> mark(folder, "first"));
                    context.step(Step.of("second", String.class).retry(Retry.attempts(1)), attempt -> {
                        mark(folder, "second");
                        if (Files.exists(folder.resolve("bug"))) {
                            throw new IllegalStateException("a bug");
                        }
                        while (!Files.exists(folder.resolve("open"))) {
                            Thread.sleep(20);
                        }
                        return "";
                    });
                    String question = context.await("ask", String.class);
                    context.reply("ask", question + "!");
                    return "v%1$d";
                }

                private static String mark(Path folder, String step) throws Exception {
                    Files.writeString(folder.resolve(step), "ran\\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                    return step;
                }
            }
            """.formatted(version);
    }
}
