package io.rouse.transport.pipe.internal.supervision;

import io.rouse.api.RouseException;
import io.rouse.spi.control.Command;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.transport.ControlEndpoint;
import io.rouse.spi.transport.NodeView;
import io.rouse.transport.pipe.internal.wire.Message;
import io.rouse.transport.pipe.internal.wire.PipeClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One configured application: its worker's supervisor, and the way for commands to that worker. */
final class Application implements ControlEndpoint {
    private static final Duration COMMAND_LIMIT = Duration.ofSeconds(10);
    private static final int COMMANDS_AT_ONCE = 64;

    final Supervisor supervisor;
    volatile ApplicationConfig config;

    private final Installation installation;
    private final Supplier<Optional<NodeView>> node;

    /** Its own, so that a worker that hangs holds up no other application's commands. */
    private final Executor commands = commandThreads();

    Application(
            ApplicationConfig first,
            Installation installation,
            Scheduler scheduler,
            Supplier<Optional<NodeView>> node) {
        config = first;
        this.installation = installation;
        this.node = node;
        supervisor = new Supervisor(first.name(), installation, scheduler, this::plan);
    }

    @Override
    public CompletableFuture<Optional<Verdict>> execute(UUID store, Command command) {
        return CompletableFuture.supplyAsync(
                () -> call(supervisor.client(), new Message.Execute(store, command)), commands);
    }

    private Optional<Plan> plan(Set<UUID> storesWithWork) {
        return node.get().flatMap(view -> Plan.of(config, view, storesWithWork, installation.settings()));
    }

    List<Findings.Problem> problems() {
        List<Findings.Problem> problems = new ArrayList<>();
        supervisor
                .problem()
                .ifPresent(problem -> problems.add(new Findings.Problem(
                        config.source(), problem, "Mend the cause. Rouse starts it again when there is work.")));
        node.get()
                .flatMap(view -> view.application(config.name()))
                .filter(bound -> !bound.source().equals(config.source()))
                .filter(bound -> config.store() != null && !bound.store().equals(config.store()))
                .ifPresent(bound -> problems.add(new Findings.Problem(
                        config.source(),
                        "It names store " + config.store() + ", but " + bound.source() + " binds application "
                                + config.name() + " to store " + bound.store() + ", and prevails.",
                        "Name the store in one of them only.")));
        return problems;
    }

    private static Optional<Verdict> call(PipeClient worker, Message.Execute request) {
        try {
            return Optional.ofNullable(
                    worker.call(request, Message.Executed.class, COMMAND_LIMIT).verdict());
        } catch (IOException e) {
            throw new RouseException(RouseException.Kind.UNAVAILABLE, "The worker does not answer: " + e.getMessage());
        }
    }

    private static Executor commandThreads() {
        ThreadPoolExecutor threads = new ThreadPoolExecutor(
                COMMANDS_AT_ONCE, COMMANDS_AT_ONCE, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread thread = new Thread(task, "rouse-pipe-command");
                    thread.setDaemon(true);
                    return thread;
                });
        threads.allowCoreThreadTimeOut(true);
        return threads;
    }
}
