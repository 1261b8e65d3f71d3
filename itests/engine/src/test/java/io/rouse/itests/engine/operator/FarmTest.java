package io.rouse.itests.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.Status;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Page;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Transfer;
import io.rouse.core.internal.operator.OperatorService;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Claim;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class FarmTest extends OperatorFixture {
    private static final Duration EMPTY_STORE_GOES = Duration.ofMillis(2500);

    @Test
    void describesAHealthyNodeAndFindsNothingWrong() {
        reach("busy", Status.RUNNING);
        deploy("idle", 3, (context, input) -> null);

        assertThat(farm().stores()).singleElement().satisfies(store -> {
            assertThat(store.name() + " " + store.state()).isEqualTo("default open");
            assertThat(url).startsWith(store.database());
            assertThat(store.database()).doesNotContain("password");
        });
        assertThat(farm().nodes().items())
                .extracting(Farm.Node::state, Farm.Node::self, Farm.Node::held)
                .containsExactly(tuple("live", true, 1L));
        assertThat(farm().hosts())
                .extracting(Farm.Host::workflow, Farm.Host::version, Farm.Host::state)
                .containsExactly(tuple("idle", 3, "stopped"), tuple("job", 1, "running"));
        assertThat(farm().plugins())
                .extracting(Farm.Plugin::kind)
                .contains("store", "control", "transport", "discovery");
        assertThat(troubles()).isEmpty();
    }

    @Test
    void aDisabledApplicationWaitsUntouched() {
        farm().disable("default");
        node.client().start("job", "held-back", "completed");

        assertThat(farm().applications())
                .extracting(Farm.Application::name, Farm.Application::state)
                .containsExactly(tuple("default", "disabled"));
        assertThat(instances().show("held-back", null))
                .extracting(InstanceView::status, InstanceView::reason)
                .containsExactly(Status.RUNNABLE, "Its application is disabled.");
        assertThat(troubles()).containsExactly("application-off");

        farm().enable("Default");
        awaitStatus("held-back", Status.COMPLETED);
        assertThat(audited(null)).containsExactly("enable done", "disable done");
    }

    @Test
    void aDrainReturnsWhenItsStepsAreRecorded() {
        reach("busy", Status.RUNNING);

        CompletableFuture<Void> drained = CompletableFuture.runAsync(farm()::drain);
        soon().until(() -> troubles().contains("draining"));
        assertThat(drained).isNotDone();
        gate.countDown();
        drained.join();

        assertThat(farm().nodes().items())
                .extracting(Farm.Node::state, Farm.Node::held)
                .containsExactly(tuple("draining", 0L));
        farm().undrain();
        awaitStatus("busy", Status.COMPLETED);
    }

    @Test
    void theDoctorFindsSleepersWithNoCodeUnlessAnotherNodeHasIt() {
        reach("asleep", Status.WAITING);
        node.client().start("job", "broken", "bug");
        awaitStatus("broken", Status.SUSPENDED);
        node.undeploy(job);
        Instant skewed = store().now().plus(Duration.ofMinutes(10));

        try (OperatorService inKaraf = new OperatorService(
                node.management(), workflow -> Optional.of("It lacks a mailer."), InstantSource.fixed(skewed))) {
            List<Doctor.Finding> findings = inKaraf.doctor(ANN).examine();

            assertThat(findings)
                    .extracting(Doctor.Finding::trouble)
                    .containsExactly("no-code", "suspended-by-error", "clock-skew");
            assertThat(findings.get(0).problem())
                    .isEqualTo("1 instance in store default cannot run. It lacks a mailer.");
        }
        newNode(url, builder -> builder.workflow(named("job", 1), job));
        soon().until(() -> troubles().equals(List.of("suspended-by-error", "shared-machine")));
    }

    @Test
    void theDoctorFindsAMissingTransportAndTheNodeThatOwesACommand() {
        reach("busy", Status.RUNNABLE);
        UUID holder = UUID.randomUUID();
        store().leases().join(holder, Duration.ofMinutes(1), "");
        store().claim(holder, List.of(new Claim(new WorkflowKey("absent", 1), 1, 0, 0)));
        node.close();
        node = newNode(
                url,
                builder -> builder.workflow(named("job", 1), job)
                        .withoutLocalTransport()
                        .setting("command.timeout", "10ms"));
        node.client().start("job", "unreached", null);
        operations().commands(ANN).send(Instruction.of(CommandKind.SUSPEND), List.of("busy"), null, Duration.ZERO);

        soon().until(() -> troubles().equals(List.of("no-transport", "stuck-command")));
        assertThat(operations().doctor(ANN).examine().get(1).problem()).contains(holder.toString());
    }

    @Test
    void aStoreThatCannotBeOpenedIsAWarningUnlessItIsNamed() {
        reach("asleep", Status.WAITING);
        Findings findings = new Findings(
                List.of(StoreDefinition.of("legacy", "jdbc:sqlserver://db", "a file")),
                List.of(),
                List.of(new Findings.Problem("Web.config:3", "It is cut short.", "Mend it.")));
        node.management().addDiscovery(new Fixed(findings), 0);
        soon().until(() ->
                farm().stores().stream().anyMatch(store -> store.state().equals("waiting for a provider")));

        Page<InstanceView> page = instances().list(Filter.ALL, null, 10);

        assertThat(page.items()).hasSize(1);
        assertThat(page.warnings()).singleElement().asString().startsWith("Store legacy is waiting for a provider.");
        assertThatThrownBy(() -> ids(where("store", "legacy"))).hasMessageStartingWith("Store legacy is waiting");
        assertThat(troubles()).containsExactly("configuration", "no-provider");
    }

    @Test
    void aReplacedStoreIsServedWhileItHoldsAScheduleAndAfterAMove() {
        Discovery before = new Fixed(
                new Findings(List.of(StoreDefinition.of("shop", newStore(Engine.SQLITE), "")), List.of(), List.of()));
        node.management().addDiscovery(before, 0);
        soon().until(() -> farm().stores().size() == 2);
        operations()
                .schedules(ANN)
                .create(new Schedules.Definition("report", "job", "@yearly", null, null, null, null, "shop"), false);

        node.management()
                .addDiscovery(
                        new Fixed(new Findings(
                                List.of(StoreDefinition.of("shop", newStore(Engine.SQLITE), "")),
                                List.of(),
                                List.of())),
                        5);

        soon().during(EMPTY_STORE_GOES).until(() -> troubles().equals(List.of("replaced-store")));
        String old = farm().stores().get(2).name();
        operations().transfer(ANN).export(where("store", old), Transfer.Mode.MOVE, OutputStream.nullOutputStream());
        soon().during(EMPTY_STORE_GOES)
                .until(() -> troubles().isEmpty() && farm().stores().size() == 3);
        farm().forget(old);
        assertThat(farm().stores()).extracting(Farm.Store::name).containsExactly("default", "shop");
    }

    private List<String> troubles() {
        return operations().doctor(ANN).examine().stream()
                .map(Doctor.Finding::trouble)
                .toList();
    }

    private Farm farm() {
        return operations().farm(ANN);
    }

    private record Fixed(Findings findings) implements Discovery {
        @Override
        public String name() {
            return "fixed";
        }

        @Override
        public Watch watch(Consumer<Findings> listener) {
            listener.accept(findings);
            return () -> {};
        }
    }
}
