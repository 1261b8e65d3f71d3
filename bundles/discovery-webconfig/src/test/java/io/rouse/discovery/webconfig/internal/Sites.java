package io.rouse.discovery.webconfig.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.Findings.Problem;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.runtime.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A tree of Web.config files that a test writes and scans. */
final class Sites {
    final Path root;
    private Survey survey;

    Sites(Path root) {
        this.root = root;
        configure(Map.of(), Map.of());
    }

    void configure(Map<String, String> settings, Map<String, String> environment) {
        survey = new Survey(root, new Overrides(new Settings(settings), environment));
    }

    Survey survey() {
        return survey;
    }

    Findings scan() {
        return survey.scan(Stamp::of);
    }

    /** Each application's name and database. */
    Map<String, String> databases() {
        return databases(scan());
    }

    static Map<String, String> databases(Findings findings) {
        Map<String, String> stores =
                findings.stores().stream().collect(Collectors.toMap(StoreDefinition::name, StoreDefinition::database));
        return findings.applications().stream()
                .collect(Collectors.toMap(
                        ApplicationDefinition::name,
                        application -> stores.get(application.store()).replace("jdbc:postgresql://db:5432/", "")));
    }

    Problem onlyProblem() {
        List<Problem> problems = scan().problems();
        assertThat(problems).hasSize(1);
        return problems.get(0);
    }

    Path config(String folder, String... sections) {
        return write(Path.of(folder, "Web.config").toString(), configuration(sections));
    }

    Path write(String path, String text) {
        return write(path, text.getBytes(StandardCharsets.UTF_8));
    }

    Path write(String path, byte[] bytes) {
        try {
            Path file = root.resolve(path);
            Files.createDirectories(file.getParent());
            return Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String configuration(String... sections) {
        return "<configuration>\n" + String.join("\n", sections) + "\n</configuration>\n";
    }

    static String behaviors(String content) {
        return "<system.serviceModel><behaviors><serviceBehaviors>" + content
                + "</serviceBehaviors></behaviors></system.serviceModel>";
    }

    static String behavior(String content) {
        return behaviors("<behavior>" + content + "</behavior>");
    }

    static String store(String database) {
        return "<sqlWorkflowInstanceStore connectionString='Host=db;Database=" + database + "'/>";
    }

    static String inline(String database) {
        return behavior(store(database));
    }

    static String connecting(String connectionString) {
        return behavior("<sqlWorkflowInstanceStore connectionString=\""
                + connectionString.replace("&", "&amp;").replace("\"", "&quot;") + "\"/>");
    }

    static String named(String name) {
        return behavior("<sqlWorkflowInstanceStore connectionStringName='" + name + "'/>");
    }

    static String add(String name, String database) {
        return "<add name='" + name + "' providerName='Npgsql' connectionString='Server=db;Database=" + database
                + "'/>";
    }

    static String strings(String... entries) {
        return "<connectionStrings>" + String.join("", entries) + "</connectionStrings>";
    }

    static String location(String attributes, String section) {
        return "<location " + attributes + ">" + section + "</location>";
    }
}
