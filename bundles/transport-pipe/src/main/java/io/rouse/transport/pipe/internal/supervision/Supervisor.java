package io.rouse.transport.pipe.internal.supervision;

import io.rouse.api.RouseException;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.Catalogue;
import io.rouse.transport.pipe.internal.wire.Address;
import io.rouse.transport.pipe.internal.wire.Message;
import io.rouse.transport.pipe.internal.wire.PipeClient;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one application's worker as its plan says. Whatever starts or stops it holds the monitor, and may block. */
final class Supervisor {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
    private static final Duration ACTIVATION_LIMIT = Duration.ofSeconds(20);
    private static final Duration PING_LIMIT = Duration.ofSeconds(15);
    private static final Duration STARTING_POLL = Duration.ofMillis(10);

    private final String name;
    private final Installation installation;
    private final Scheduler scheduler;
    private final Function<Set<UUID>, Optional<Plan>> planner;
    private final PipeClient client;
    private final Workspace workspace;
    private final Failures failures;
    private final Set<UUID> storesWithWork = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Link link;
    private volatile @Nullable WorkerProcess process;
    private volatile boolean closed;
    private volatile List<LocalHosts.Host> lastHosts = List.of();
    /** Null until a worker has listed them under the present plan. */
    private volatile @Nullable List<Catalogue.Listing> workflows;

    private @Nullable Plan planned;
    /** Under the present plan, also after that worker has gone. */
    private @Nullable Link lastLink;

    /** A worker that has taken the plan, whoever started it. */
    private record Link(UUID node, Set<WorkflowKey> workflows, Plan plan) {}

    /** The planner is given the stores that have had work for the application. */
    Supervisor(
            String name, Installation installation, Scheduler scheduler, Function<Set<UUID>, Optional<Plan>> planner) {
        this.name = name;
        this.installation = installation;
        this.scheduler = scheduler;
        this.planner = planner;
        client = new PipeClient(
                Address.of(installation.pipe().folder(), name),
                installation.pipe().administrators(),
                scheduler);
        workspace = new Workspace(installation, name);
        failures = new Failures(scheduler::nanoTime);
    }

    PipeClient client() {
        return client;
    }

    /** The worker's id in its stores, while it is reached. */
    Optional<UUID> node() {
        return Optional.ofNullable(link).map(Link::node);
    }

    Optional<String> problem() {
        return failures.problem();
    }

    /** As of the worker's last answer, or stopped if there is no worker. */
    List<LocalHosts.Host> hosts() {
        String problem = problem().orElse(null);
        return link != null
                ? lastHosts
                : Objects.<List<Catalogue.Listing>>requireNonNullElse(workflows, List.of()).stream()
                        .map(workflow -> new LocalHosts.Host(workflow, false, 0, problem))
                        .toList();
    }

    /** Returns when the present worker serves no more. */
    synchronized void recycle() {
        startOver();
    }

    /** Returns when a worker that the plan no longer wants serves no more. */
    synchronized void followPlan() {
        reconcile();
    }

    /** Starts the worker if none answers. Throws {@link RouseException} with the reason if that fails. */
    void activate(UUID store, WorkflowKey workflow) {
        storesWithWork.add(store);
        Message request = new Message.Activate(store, workflow);
        Link known = link;
        try {
            if (known != null && known.plan().stores().contains(store)) {
                client.call(request, Message.Done.class, ACTIVATION_LIMIT);
                return;
            }
        } catch (IOException e) {
            // It may just have exited for being idle.
        }
        connectFor(workflow);
        try {
            client.call(request, Message.Done.class, ACTIVATION_LIMIT);
        } catch (IOException e) {
            throw unavailable("The worker of application " + name + " does not answer: " + e.getMessage());
        }
    }

    /** Follows changes, finds a worker that an operator has started, and has new code listed. */
    synchronized void tend() {
        try {
            Plan plan = reconcile().orElse(null);
            workspace.rotateLog();
            if (plan == null
                    || link != null
                    || process != null
                    || failures.holdingBack().isPresent()) {
                return;
            }
            workflows = workspace.listed(plan).orElse(null);
            boolean unlisted = plan.config().isStartable() && workflows == null;
            if (unlisted
                    || (Files.exists(client.address().socket())
                            && client.address().isTaken())) {
                connect(plan);
            }
        } catch (IOException e) {
            failures.failed("Its files cannot be used: " + e);
        } catch (RouseException e) {
            LOG.debug("Application {} has no worker. {}", name, e.getMessage());
        }
    }

    /** Returns when the worker has handed its instances back. */
    void close() {
        closed = true;
        WorkerProcess own = process;
        if (own != null) {
            own.stop(); // Outside the monitor, which a start that hangs would hold.
        }
        synchronized (this) {
            retire();
        }
    }

    private synchronized void connectFor(WorkflowKey workflow) {
        Plan plan = reconcile()
                .orElseThrow(() -> unavailable("Application " + name + " has no open store, or is not to run here."));
        if (link != null) {
            return;
        }
        if (lastLink != null
                && plan.config().jar() != null
                && !lastLink.workflows().contains(workflow)) {
            throw unavailable(workflow + " is not in " + plan.config().jar() + ".");
        }
        failures.holdingBack().ifPresent(reason -> {
            throw unavailable(reason);
        });
        connect(plan);
    }

    /** Lets go of a worker that has ended, hangs or is out of date, and returns the present plan. */
    private Optional<Plan> reconcile() {
        Optional<Plan> plan = closed ? Optional.empty() : planner.apply(storesWithWork);
        if (!plan.equals(Optional.ofNullable(planned))) {
            startOver();
            planned = plan.orElse(null);
        }
        collect();
        Link known = link;
        if (known != null && !answers(known)) {
            link = null;
        }
        WorkerProcess own = process;
        if (own != null && link == null) {
            // It is on its way out. One that has to be killed has failed.
            own.stop();
            collect();
        }
        return plan;
    }

    private void startOver() {
        retire();
        lastLink = null;
        failures.forget();
    }

    private boolean answers(Link known) {
        try {
            Message.Serving serving = client.call(new Message.Ping(), Message.Serving.class, PING_LIMIT);
            lastHosts = serving.hosts();
            return known.node().equals(serving.node());
        } catch (IOException e) {
            return false;
        } catch (RouseException e) {
            return e.kind() == RouseException.Kind.UNAVAILABLE; // It is busy.
        }
    }

    private void connect(Plan plan) {
        try {
            plan.checkStores();
            client.address().secureFolder(client.administrators());
            Message.Serving serving = awaitServing(plan);
            UUID node = serving.node();
            if (node == null) {
                throw unavailable("It answers, but serves nothing.");
            }
            List<Catalogue.Listing> listings =
                    serving.hosts().stream().map(LocalHosts.Host::workflow).toList();
            workspace.markListed(plan, listings);
            workflows = listings;
            lastHosts = serving.hosts();
            lastLink = new Link(
                    node, listings.stream().map(Catalogue.Listing::workflow).collect(Collectors.toSet()), plan);
            link = lastLink;
            failures.started();
        } catch (IOException | RouseException | IllegalArgumentException e) {
            retire();
            String reason = "The worker of application " + name + " did not start. "
                    + (e instanceof RouseException ? e.getMessage() : e.toString());
            failures.failed(reason);
            throw unavailable(reason);
        }
    }

    private Message.Serving awaitServing(Plan plan) throws IOException {
        Duration limit = plan.config().startTimeout();
        long began = scheduler.nanoTime();
        while (!closed) {
            Duration left = limit.minusNanos(scheduler.nanoTime() - began);
            WorkerProcess own = process;
            if (left.isNegative()) {
                if (own != null) {
                    own.kill();
                }
                throw unavailable("It gave no answer in " + limit.toMillis() + " ms (start.timeout)." + seeLog());
            }
            try {
                return client.call(plan.serve(), Message.Serving.class, left);
            } catch (IOException nobodyAnswers) {
                if (own != null && !own.isAlive()) {
                    throw unavailable("It ended with status " + own.exitStatus() + "." + seeLog());
                }
                if (own == null && !client.address().isTaken()) {
                    start(plan);
                }
                scheduler.pause(STARTING_POLL);
            }
        }
        throw unavailable("The transport is stopping.");
    }

    private void start(Plan plan) throws IOException {
        ApplicationConfig config = plan.config();
        if (!config.isStartable()) {
            throw unavailable(
                    "None listens at " + client.address().socket() + ", and no jar or command is configured.");
        }
        if (config.jar() != null && !Files.isRegularFile(config.jar())) {
            throw unavailable("There is no file " + config.jar() + ".");
        }
        WorkerProcess started = new WorkerProcess(plan, installation, workspace, client.address());
        process = started;
        LOG.info("The worker of application {} starts as process {}.", name, started.pid());
    }

    /** Takes note of a worker of our own that has ended unasked. */
    private void collect() {
        WorkerProcess own = process;
        if (own == null || own.isAlive()) {
            return;
        }
        int status = release(own);
        if (status == 0) {
            failures.forget();
        } else {
            failures.failed("The worker of application " + name + " ended with status " + status + "." + seeLog());
        }
    }

    private void retire() {
        WorkerProcess own = process;
        Link known = link;
        if (own != null) {
            own.stop();
            release(own);
        } else if (known != null) {
            link = null;
            try {
                client.call(
                        new Message.Stop(),
                        Message.Done.class,
                        known.plan().serve().stopLimit());
            } catch (IOException | RouseException e) {
                LOG.debug("The worker of application {} was not told to stop: {}", name, e.toString());
            }
        }
    }

    private int release(WorkerProcess ended) {
        process = null;
        link = null;
        int status = ended.exitStatus();
        LOG.info("The worker of application {}, process {}, has ended with status {}.", name, ended.pid(), status);
        return status;
    }

    private String seeLog() {
        return " Its output is in " + workspace.log() + ".";
    }

    private static RouseException unavailable(String message) {
        return new RouseException(RouseException.Kind.UNAVAILABLE, message);
    }
}
