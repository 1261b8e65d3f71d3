package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static io.rouse.testkit.contract.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Outcome;
import io.rouse.spi.control.Command;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.Transport;
import io.rouse.testkit.contract.ScriptedHosts.Call;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every transport promises. Each test has its own instance of this class, and so its own hosts. */
@Timeout(60)
public abstract class TransportContract {
    private final ScriptedHosts hosts = new ScriptedHosts();
    private final WorkflowKey workflow = hosts.workflow.workflow();
    private final UUID store = UUID.randomUUID();

    /** Serves the hosts at the far end, and returns a transport that reaches them. Each test calls it once. */
    protected abstract Transport transportTo(LocalHosts farEnd);

    @Test
    final void itHasAName() {
        assertThat(transportTo(hosts).name()).isNotBlank();
    }

    @Test
    final void itReachesNoWorkflowThatIsNotThere() {
        Transport transport = transportTo(hosts);
        activation(transport);

        assertThat(transport.activation(new Catalogue.Listing(new WorkflowKey("absent", 1), "elsewhere")))
                .isEmpty();
    }

    @Test
    final void anActivationDoesNotBlockAndEndsWhenTheHostHasStarted() {
        CompletableFuture<Void> answer = activation(transportTo(hosts)).activate(store, workflow);

        Call<WorkflowKey, Void> call = next(hosts.activations);
        assertThat(call.store()).isEqualTo(store);
        assertThat(call.argument()).isEqualTo(workflow);
        assertThat(answer).isNotDone();
        call.answer().complete(null);
        done(answer);
    }

    @Test
    final void aFailedActivationTellsWhyAndMayBeRepeated() {
        ActivationEndpoint endpoint = activation(transportTo(hosts));
        CompletableFuture<Void> first = endpoint.activate(store, workflow);
        next(hosts.activations)
                .answer()
                .completeExceptionally(new RouseException(RouseException.Kind.UNAVAILABLE, "no licence"));
        assertThatThrownBy(() -> done(first)).hasMessageContaining("no licence");

        CompletableFuture<Void> second = endpoint.activate(store, workflow);

        next(hosts.activations).answer().complete(null);
        done(second);
    }

    @Test
    final void itAdmitsNothingThatTheHostHasNoRoomFor() {
        Instance instance =
                Instance.create("order-1", workflow, StoreFixture.running(), hosts.node, null, Instant.EPOCH);

        assertThat(activation(transportTo(hosts)).admit(store, StoreFixture.snapshot(instance)))
                .isEmpty();
    }

    @Test
    final void aCommandArrivesWholeAndItsVerdictComesBack() {
        Command command = command(1);
        Verdict verdict = new Verdict(Outcome.REFUSED, Status.COMPLETED, StoreFixture.ODD);

        CompletableFuture<Optional<Verdict>> answer = control().execute(store, command);

        Call<Command, Optional<Verdict>> call = next(hosts.commands);
        assertThat(call.store()).isEqualTo(store);
        assertThat(call.argument()).isEqualTo(command);
        assertThat(answer).isNotDone();
        call.answer().complete(Optional.of(verdict));
        assertThat(done(answer)).contains(verdict);
    }

    @Test
    final void aCommandForAnInstanceThatIsNotHeldComesBackEmpty() {
        CompletableFuture<Optional<Verdict>> answer = control().execute(store, command(1));

        next(hosts.commands).answer().complete(Optional.empty());

        assertThat(done(answer)).isEmpty();
    }

    @Test
    final void aSlowCommandHoldsNoOtherBack() {
        ControlEndpoint endpoint = control();
        CompletableFuture<Optional<Verdict>> slow = endpoint.execute(store, command(1));
        next(hosts.commands);
        Verdict deleted = new Verdict(Outcome.DONE, null, null);

        CompletableFuture<Optional<Verdict>> quick = endpoint.execute(store, command(2));
        next(hosts.commands).answer().complete(Optional.of(deleted));

        assertThat(done(quick)).contains(deleted);
        assertThat(slow).isNotDone();
    }

    private ActivationEndpoint activation(Transport transport) {
        return eventually()
                .until(() -> transport.activation(hosts.workflow), Optional::isPresent)
                .orElseThrow();
    }

    private ControlEndpoint control() {
        Map<UUID, ControlEndpoint> endpoints =
                eventually().until(transportTo(hosts)::control, reached -> !reached.isEmpty());
        assertThat(endpoints).containsOnlyKeys(hosts.node);
        return endpoints.values().iterator().next();
    }

    private static Command command(long number) {
        return new Command(
                UUID.randomUUID(),
                number,
                StoreFixture.ODD,
                QueueFixture.RESUME,
                Instant.ofEpochMilli(1234),
                List.of("an error"),
                false);
    }

    private static <T> T next(BlockingQueue<T> calls) {
        eventually().until(() -> !calls.isEmpty());
        return calls.remove();
    }
}
