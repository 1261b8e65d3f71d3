package io.rouse.core.internal.activation;

import io.rouse.core.internal.catalogue.CatalogueView;
import io.rouse.core.internal.catalogue.StoreCatalogue;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.transport.ActivationEndpoint;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Calls a workflow's activation endpoint when its first instance in one store is due. The host does the claiming. */
public final class Activator {
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(30));
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(30);
    private static final Duration SOON = Duration.ofSeconds(1);

    private final Node node;
    private final InstanceStore store;
    private final StoreCatalogue catalogue;
    private final BooleanSupplier hostsReady;
    private final ObstacleLog log;
    private final Job polling;
    private final Job firing;

    private final Agenda agenda = new Agenda();
    private final Map<WorkflowKey, Instant> heardDuringPoll = new HashMap<>();
    private final Map<WorkflowKey, Failing> failing = new HashMap<>();
    /** The value says whether more fell due during the call. */
    private final Map<WorkflowKey, Boolean> calling = new HashMap<>();
    /** These are kept off the agenda, so that they cost the others nothing. */
    private Set<WorkflowKey> held = Set.of();

    private record Failing(int times, Instant retryAt, Obstacle obstacle) {}

    public Activator(
            Node node, String name, InstanceStore store, StoreCatalogue catalogue, BooleanSupplier hostsReady) {
        this.node = node;
        this.store = store;
        this.catalogue = catalogue;
        this.hostsReady = hostsReady;
        log = new ObstacleLog(name);
        polling = Job.paced(node.scheduler(), "look for due work in store " + name, this::poll)
                .on(node.beats());
        firing = Job.of(node.scheduler(), "activate hosts for store " + name, this::fire);
    }

    /** What keeps this node from running the workflow, whether or not any of its work is due. It may block. */
    public Optional<Obstacle> obstacle(WorkflowKey workflow) {
        return obstacle(workflow, listing(List.of(workflow), catalogue.recent()))
                .or(() -> failure(workflow));
    }

    private synchronized Optional<Obstacle> failure(WorkflowKey workflow) {
        return Optional.ofNullable(failing.get(workflow)).map(Failing::obstacle);
    }

    public synchronized void runnable(WorkflowKey workflow, Instant due) {
        heardDuringPoll.merge(workflow, due, (one, other) -> one.isBefore(other) ? one : other);
        if (!held.contains(workflow)) {
            plan(workflow, due);
        }
    }

    public void pollSoon() {
        polling.wake();
    }

    /** Something that activation depends on has changed, so back-offs no longer apply. */
    public synchronized void reconsider() {
        failing.replaceAll((workflow, failure) -> new Failing(0, Instant.EPOCH, failure.obstacle()));
        polling.wake();
    }

    public void stop() {
        polling.cancel();
        firing.cancel();
    }

    private void plan(WorkflowKey workflow, Instant due) {
        Failing failure = failing.get(workflow);
        Instant at = failure != null && failure.retryAt().isAfter(due) ? failure.retryAt() : due;
        if (agenda.offer(workflow, at)) {
            firing.wakeIn(Duration.between(store.now(), at));
        }
    }

    private Duration poll() {
        synchronized (this) {
            heardDuringPoll.clear();
        }
        Map<WorkflowKey, Instant> due = store.nextDue();
        Instant now = store.now();
        // Read ahead of time, so that a timer does not wait for it.
        boolean busy = due.values().stream().anyMatch(now.plus(SOON)::isAfter);
        CatalogueView view = listing(due.keySet(), busy ? catalogue.recent() : catalogue.lastRead());
        Set<WorkflowKey> blocked = new HashSet<>();
        due.forEach((workflow, at) -> obstacle(workflow, view).ifPresent(obstacle -> {
            blocked.add(workflow);
            if (!at.isAfter(now)) {
                log.held(workflow, obstacle);
            }
        }));
        replan(due, blocked);
        return node.settings().pollInterval();
    }

    /** Times that the store no longer has are dropped, so that no host starts for nothing. */
    private synchronized void replan(Map<WorkflowKey, Instant> due, Set<WorkflowKey> blocked) {
        held = blocked;
        // What was heard of meanwhile may be newer than the store's answer.
        Predicate<WorkflowKey> idle = workflow -> !due.containsKey(workflow) && !heardDuringPoll.containsKey(workflow);
        failing.keySet().removeIf(idle);
        log.forget(idle);
        agenda.clear();
        for (Map<WorkflowKey, Instant> times : List.of(due, heardDuringPoll)) {
            times.forEach((workflow, at) -> {
                if (!blocked.contains(workflow)) {
                    plan(workflow, at);
                }
            });
        }
    }

    private CatalogueView listing(Collection<WorkflowKey> workflows, CatalogueView view) {
        return workflows.stream().allMatch(it -> view.listing(it).isPresent()) ? view : catalogue.refresh();
    }

    private Optional<Obstacle> obstacle(WorkflowKey workflow, CatalogueView view) {
        Optional<Catalogue.Listing> listing = view.listing(workflow);
        return listing.flatMap(it -> Obstacle.forbidding(node, view, it))
                .or(() -> listing.flatMap(node.plugins()::activation).isPresent()
                        ? Optional.empty()
                        : Optional.of(Obstacle.unreached(node, workflow)));
    }

    private @Nullable Duration fire() {
        List<WorkflowKey> due;
        synchronized (this) {
            due = agenda.takeDue(store.now());
        }
        // What is passed over here comes back with the next poll, which also finds the reason.
        if (!due.isEmpty() && hostsReady.getAsBoolean()) {
            CatalogueView view = listing(due, catalogue.recent());
            for (WorkflowKey workflow : due) {
                view.listing(workflow)
                        .filter(listing ->
                                Obstacle.forbidding(node, view, listing).isEmpty())
                        .flatMap(node.plugins()::activation)
                        .ifPresent(endpoint -> activate(workflow, endpoint));
            }
        }
        synchronized (this) {
            return agenda.next().map(at -> Duration.between(store.now(), at)).orElse(null);
        }
    }

    private void activate(WorkflowKey workflow, ActivationEndpoint endpoint) {
        synchronized (this) {
            // A call may have failed since this one was planned.
            Failing failure = failing.get(workflow);
            if (failure != null && failure.retryAt().isAfter(store.now())) {
                plan(workflow, failure.retryAt());
                return;
            }
            if (calling.merge(workflow, false, (before, ignored) -> true)) {
                return;
            }
        }
        CompletableFuture<Void> answer = Futures.within(
                node.scheduler(),
                Futures.calling(() -> endpoint.activate(store.id(), workflow)),
                ANSWER_LIMIT,
                () -> Errors.timeout("it gave no answer in " + ANSWER_LIMIT.toSeconds() + " seconds"));
        Futures.then(answer, done -> activated(workflow), error -> failed(workflow, error));
    }

    private synchronized void activated(WorkflowKey workflow) {
        failing.remove(workflow);
        log.activated(workflow);
        if (Boolean.TRUE.equals(calling.remove(workflow))) {
            plan(workflow, store.now());
        }
    }

    private synchronized void failed(WorkflowKey workflow, Throwable error) {
        calling.remove(workflow);
        Instant now = store.now();
        Failing before = failing.get(workflow);
        int times = before == null ? 1 : before.times() + 1;
        Obstacle why = Obstacle.failed(error);
        failing.put(workflow, new Failing(times, now.plus(BACKOFF.after(times)), why));
        log.held(workflow, why);
        plan(workflow, now);
    }
}
