package io.rouse.testkit.contract;

import io.rouse.spi.control.Command;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.store.Catalogue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** The far end of a transport: one workflow, whose host is stopped, on one node. The test gives each answer. */
final class ScriptedHosts implements LocalHosts {
    final Catalogue.Listing workflow = new Catalogue.Listing(new WorkflowKey(StoreFixture.ODD, 3), "");
    final UUID node = UUID.randomUUID();
    final BlockingQueue<Call<WorkflowKey, Void>> activations = new LinkedBlockingQueue<>();
    final BlockingQueue<Call<Command, Optional<Verdict>>> commands = new LinkedBlockingQueue<>();

    record Call<A, R>(UUID store, A argument, CompletableFuture<R> answer) {}

    @Override
    public CompletableFuture<Void> activate(UUID store, WorkflowKey key) {
        Call<WorkflowKey, Void> call = new Call<>(store, key, new CompletableFuture<>());
        activations.add(call);
        return call.answer();
    }

    @Override
    public CompletableFuture<Optional<Verdict>> execute(UUID store, Command command) {
        Call<Command, Optional<Verdict>> call = new Call<>(store, command, new CompletableFuture<>());
        commands.add(call);
        return call.answer();
    }

    @Override
    public List<Host> hosts() {
        return List.of(new Host(workflow, false, 0, null));
    }

    @Override
    public boolean isDeployed(WorkflowKey key) {
        return workflow.workflow().equals(key);
    }

    @Override
    public Set<UUID> nodes() {
        return Set.of(node);
    }

    @Override
    public void subscribe(Runnable listener) {}

    @Override
    public void attach(StoreSession session) {
        throw notForTransports();
    }

    @Override
    public CompletableFuture<Void> detach(StoreSession session) {
        throw notForTransports();
    }

    @Override
    public void checkInput(WorkflowKey key, byte[] input) {
        throw notForTransports();
    }

    @Override
    public Optional<String> verify(Snapshot instance, WorkflowKey against) {
        throw notForTransports();
    }

    private static AssertionError notForTransports() {
        return new AssertionError("A transport carries only activations and commands.");
    }
}
