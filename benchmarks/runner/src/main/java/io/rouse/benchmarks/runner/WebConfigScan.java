package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Figure;
import io.rouse.discovery.webconfig.internal.WebConfigDiscovery;
import io.rouse.itests.support.Scratch;
import io.rouse.spi.discovery.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Times the first scan of 2,000 applications, and how soon one changed file is reported. */
final class WebConfigScan {
    private static final int SITES = 40;
    private static final int APPLICATIONS_A_SITE = 50;
    private static final int CHANGES = 11;
    private static final String ROOT = """
            <configuration><system.serviceModel><behaviors><serviceBehaviors><behavior>
              <sqlWorkflowInstanceStore connectionStringName="Workflows"/>
            </behavior></serviceBehaviors></behaviors></system.serviceModel></configuration>
            """;
    /** Brings each file to about 4 KB. */
    private static final String FILLER =
            "    <add key=\"some.setting\" value=\"a value of usual length\"/>\n".repeat(60);

    private WebConfigScan() {}

    static void run(Consumer<Figure> figures) throws IOException, InterruptedException {
        try (Scratch scratch = new Scratch()) {
            measure(scratch.folder(), figures);
        }
    }

    private static void measure(Path root, Consumer<Figure> figures) throws IOException, InterruptedException {
        Files.writeString(Files.createDirectories(root).resolve("Web.config"), ROOT);
        for (int i = 0; i < SITES * APPLICATIONS_A_SITE; i++) {
            write(root, i, "database" + i);
        }
        BlockingQueue<Findings> reports = new LinkedBlockingQueue<>();
        long began = System.nanoTime();
        try (var discovery = new WebConfigDiscovery(Map.of("root", root.toString()))) {
            discovery.watch(reports::add);
            awaitStore(reports, "database0");
            figures.accept(Figure.of("First scan of 2,000 applications, ms", (System.nanoTime() - began) / 1e6));
            List<Double> pickUps = new ArrayList<>();
            for (int i = 0; i < CHANGES; i++) {
                began = System.nanoTime();
                write(root, i * 173, "changed" + i);
                awaitStore(reports, "changed" + i);
                pickUps.add((System.nanoTime() - began) / 1e6);
            }
            figures.accept(new Figure("One changed Web.config until it is reported, ms", pickUps));
        }
    }

    private static void write(Path root, int application, String database) throws IOException {
        Path folder = root.resolve("site" + application / APPLICATIONS_A_SITE).resolve("app" + application);
        Files.writeString(Files.createDirectories(folder).resolve("Web.config"), """
            <?xml version="1.0" encoding="utf-8"?>
            <configuration>
              <appSettings>
            %s  </appSettings>
              <connectionStrings>
                <add name="Workflows" providerName="Npgsql" connectionString="Host=db;Database=%s;Username=rouse"/>
              </connectionStrings>
            </configuration>
            """.formatted(FILLER, database));
    }

    private static void awaitStore(BlockingQueue<Findings> reports, String database) throws InterruptedException {
        Findings findings;
        do {
            findings = Objects.requireNonNull(reports.poll(30, TimeUnit.SECONDS), "No report named " + database);
        } while (findings.applications().size() != SITES * APPLICATIONS_A_SITE
                || findings.stores().stream().noneMatch(store -> store.url().endsWith("/" + database)));
    }
}
