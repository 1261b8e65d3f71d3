package io.rouse.itests.engine.operator;

import static io.rouse.itests.engine.operator.OperatorFixture.ANN;
import static io.rouse.itests.engine.operator.OperatorFixture.named;
import static io.rouse.itests.engine.operator.OperatorFixture.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Page;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Postgres;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnreachableStoreTest {
    @TempDir
    Path folder;

    @Test
    void aListLeavesItOutWithAWarningAndTheDoctorNamesIt() {
        try (Postgres server = Postgres.launch();
                Rouse node = withFarStore(server)
                        .workflow(named("job", 1), (context, input) -> null)
                        .start()) {
            Operations operations = node.operations();
            node.client().start("job", "near", null);

            crash(server, node);

            Page<InstanceView> page = operations.instances(ANN).list(Filter.ALL, null, 10);
            List<Doctor.Finding> findings = operations.doctor(ANN).examine();
            assertThat(page.items()).extracting(InstanceView::id).containsExactly("near");
            assertThat(page.warnings()).singleElement().asString().startsWith("Store far is unreachable.");
            assertThat(findings).extracting(Doctor.Finding::trouble).containsExactly("unreachable-store");
            assertThat(operations.json(List.of(page, findings)).text()).doesNotContain(server.password());
            server.start();
        }
    }

    @Test
    void aWorkflowThatOnlyItKnowsIsNotReportedMissing() {
        try (Postgres server = Postgres.launch();
                Rouse node = withFarStore(server).start()) {
            listJobInFarStore(node);
            crash(server, node);

            assertThatThrownBy(() -> node.client().start("job", "a", null))
                    .hasMessageContaining("Store far has it")
                    .isInstanceOfSatisfying(
                            RouseException.class, e -> assertThat(e.kind()).isEqualTo(RouseException.Kind.UNAVAILABLE));
            server.start();
        }
    }

    @Test
    void aPinHoldsInTheOtherStoresAndSaysWhichItMissed() {
        try (Postgres server = Postgres.launch();
                Rouse node = withFarStore(server)
                        .workflow(named("job", 1), (context, input) -> "first")
                        .workflow(named("job", 2), (context, input) -> "second")
                        .start()) {
            Operations operations = node.operations();
            listJobInFarStore(node);
            crash(server, node);

            assertThatThrownBy(() -> operations.versions(ANN).pin("job", 1))
                    .hasMessageContainingAll("Store far is unreachable", "only in the others");

            node.client().start("job", "near", null);
            assertThat(node.client().result("near", String.class, Duration.ofSeconds(30)))
                    .isEqualTo("first");
            server.start();
        }
    }

    private Rouse.Builder withFarStore(Postgres server) {
        return Rouse.on("jdbc:sqlite:" + folder.resolve("store.db"))
                .store(StoreDefinition.of("far", server.newDatabase(), "the test"));
    }

    private static void listJobInFarStore(Rouse node) {
        node.management()
                .stores()
                .named("far")
                .catalogue()
                .register(List.of(new Catalogue.Listing(new WorkflowKey("job", 1), "")));
    }

    private static void crash(Postgres server, Rouse node) {
        server.crash();
        soon().until(() -> node.operations().farm(ANN).stores().get(1).state().equals("unreachable"));
    }
}
