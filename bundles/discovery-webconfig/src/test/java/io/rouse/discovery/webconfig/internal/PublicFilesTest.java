package io.rouse.discovery.webconfig.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.OnCompletion;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads two files from public projects. The Maven profile public-files runs it where they are at hand. */
class PublicFilesTest extends SitesFixture {
    @ParameterizedTest
    @CsvSource({
        "dotnet-samples, jdbc:sqlserver://localhost\\SQLExpress/InstanceStore,",
        "WorkflowDemo, jdbc:sqlserver://localhost/WF, DELETE"
    })
    void eachHasOneStore(String project, String database, OnCompletion onCompletion) throws IOException {
        Path file = Path.of(System.getProperty("rouse.webconfig.real"), project, "Web.config");
        sites.write("site/app/Web.config", Files.readAllBytes(file));
        Findings findings = sites.scan();

        assertThat(findings.problems()).isEmpty();
        assertThat(findings.stores()).extracting(StoreDefinition::database).containsExactly(database);
        assertThat(findings.stores().get(0).url()).endsWith(";encrypt=false;integratedSecurity=true");
        assertThat(findings.applications())
                .extracting(ApplicationDefinition::name, ApplicationDefinition::onCompletion)
                .containsExactly(tuple("site/app", onCompletion));
    }
}
