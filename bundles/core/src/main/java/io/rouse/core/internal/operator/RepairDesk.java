package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Progress;
import io.rouse.api.operator.Repairs;
import io.rouse.api.operator.Report;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Grouping;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.Update;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Retries and migrates instances. The fence guards each write, so none can touch an instance that has moved on. */
final class RepairDesk implements Repairs {
    private static final String RETRY = "retry";
    private static final String BUSY = "A node has it loaded. Suspend it, or try again when it waits.";

    private final Access access;

    RepairDesk(Access access) {
        this.access = access;
    }

    @Override
    public InstanceView retry(String id, @Nullable String storeName, @Nullable String step, @Nullable String reason) {
        String why = Typed.reason(reason);
        Locator.Located found = access.locate(id, storeName);
        OpenStore store = found.store();
        Snapshot snapshot = Queries.whole(store, found.instance().run()).orElseThrow(() -> Errors.deleted(id));
        Instance instance = snapshot.instance();
        long position;
        try {
            checkRetriable(instance);
            position = Rewind.position(snapshot, step);
        } catch (RouseException e) {
            access.await(access.trail().noteRepair(store, RETRY, instance, why, Outcome.REFUSED, Errors.describe(e)));
            throw e;
        }
        if (access.await(store.store()
                        .update(rewound(snapshot, position, store.store().now())))
                .isEmpty()) {
            throw Errors.conflict("Instance " + id + " changed meanwhile, and was not retried. Look at it again.");
        }
        access.await(access.trail().noteRepair(store, RETRY, instance, why, Outcome.DONE, "from position " + position));
        return new Views(access, store).full(instance);
    }

    @Override
    public Report migrate(Filter filter, int version, @Nullable String reason, Progress progress) {
        String why = Typed.reason(reason);
        Selection selection = new Selection(access, filter);
        Replays replays = new Replays(access.node(), progress);
        onlyWorkflow(selection).ifPresent(workflow -> {
            WorkflowKey key = new WorkflowKey(workflow, version);
            Catalogue.Listing target = access.node().deployed().versions(workflow).stream()
                    .filter(listing -> listing.workflow().equals(key))
                    .findFirst()
                    .orElseThrow(() -> Replays.notDeployed(key));
            replays.walk(selection, (store, page) -> {
                store.catalogue().register(List.of(target));
                // An instance of another workflow may have come to match meanwhile.
                List<Instance> ours = page.stream()
                        .filter(it -> it.workflow().name().equals(workflow))
                        .toList();
                migrate(store, ours, version, why, replays);
            });
        });
        return replays.report(selection.span());
    }

    private static void checkRetriable(Instance instance) {
        Status status = instance.state().status();
        if (status != Status.FAILED && status != Status.SUSPENDED) {
            throw Errors.conflict("Instance " + instance.id() + " is " + status.label()
                    + ". Only a failed or suspended instance can be retried.");
        }
        if (instance.holder() != null) {
            throw Errors.conflict(
                    "Instance " + instance.id() + " is still finishing a step. Retry it once that is recorded.");
        }
    }

    private Update rewound(Snapshot snapshot, long position, Instant now) {
        Instance instance = snapshot.instance();
        long number = snapshot.journal().stream().mapToLong(Entry::number).max().orElse(0) + 1;
        Entry entry = new Entry(
                number, Entry.Kind.REWOUND, position, access.caller().name(), now, 0, Payloads.INTERNAL.write(null));
        // A cancel that a suspended instance has accepted still stands.
        boolean canceling = instance.state().status() == Status.SUSPENDED
                && instance.state().cancelRequested();
        State state = instance.state().runnable(now).withCancelRequested(canceling);
        return new Update(instance, List.of(entry), Update.Release.of(instance, state), Update.Effects.NONE);
    }

    private static Optional<String> onlyWorkflow(Selection selection) {
        Set<String> workflows = new TreeSet<>();
        selection.eachAmong(
                InstanceQuery.UNFINISHED,
                (store, query) -> workflows.addAll(store.store()
                        .queries()
                        .countBy(query, Grouping.Field.WORKFLOW)
                        .keySet()));
        if (workflows.size() > 1) {
            throw Errors.invalid(
                    "The filter matches instances of " + workflows.size() + " workflows. Name one of them.");
        }
        return workflows.stream().findFirst();
    }

    private void migrate(OpenStore store, List<Instance> page, int version, @Nullable String why, Replays replays) {
        Map<Instance, CompletableFuture<OptionalLong>> writes = new LinkedHashMap<>();
        List<Instance> others = page.stream()
                .filter(listed -> listed.workflow().version() != version)
                .toList();
        Queries.eachWhole(store, others, snapshot -> {
            Instance instance = snapshot.instance();
            if (instance.state().status().isFinished()) {
                return;
            }
            if (instance.holder() != null) {
                replays.failed(store, instance, BUSY);
            } else if (replays.check(store, snapshot, version)) {
                Update.Release release = new Update.Release(instance.state(), null, version, null);
                writes.put(instance, store.store().update(Update.of(instance, release)));
            }
        });
        List<CompletableFuture<Void>> noted = new ArrayList<>();
        writes.forEach((instance, write) -> {
            if (access.await(write).isEmpty()) {
                replays.failed(store, instance, BUSY);
                return;
            }
            replays.passed();
            String what = "from version " + instance.workflow().version() + " to " + version;
            noted.add(access.trail().noteRepair(store, "migrate", instance, why, Outcome.DONE, what));
        });
        access.await(Futures.all(noted));
    }
}
