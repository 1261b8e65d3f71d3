package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Counts;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.HistoryEvent;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Page;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.Command;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Lists, counts and describes instances. */
final class InstanceFinder implements Instances {
    private static final int MOST_COMMANDS = 10_000;

    private final Access access;

    InstanceFinder(Access access) {
        this.access = access;
    }

    @Override
    public Page<InstanceView> list(Filter filter, @Nullable String cursor, int limit) {
        Selection selection = new Selection(access, filter);
        return selection.span().page(cursor, limit, (store, before, size) -> {
            Views views = new Views(access, store);
            return selection.in(store).stream()
                    .flatMap(query -> store.store().queries().list(query, before, size).stream())
                    .map(instance ->
                            new Span.Row<>(instance.run(), store.store().id(), views.brief(instance)))
                    .toList();
        });
    }

    @Override
    public Counts count(Filter filter, @Nullable String groupBy) {
        Groups.Counter counter = groupBy == null ? Groups.BY_STORE : Groups.by(groupBy);
        Selection selection = new Selection(access, filter);
        Map<String, Long> groups = new TreeMap<>();
        selection
                .span()
                .gather(store -> selection.in(store).map(query -> counter.count(store, query)).stream()
                        .toList())
                .forEach(counts -> counts.forEach((key, count) -> groups.merge(key, count, Long::sum)));
        return new Counts(
                Groups.total(groups),
                groupBy == null ? Map.of() : groups,
                selection.span().warnings());
    }

    @Override
    public InstanceView show(String id, @Nullable String store) {
        Locator.Located found = access.locate(id, store);
        return new Views(access, found.store()).full(found.instance());
    }

    @Override
    public List<HistoryEvent> history(String id, @Nullable String storeName) {
        Locator.Located found = access.locate(id, storeName);
        OpenStore store = found.store();
        UUID run = found.instance().run();
        Views views = new Views(access, store);
        // A command leaves the queue for the trail, so in this order none is missed.
        List<Command> queued = new ArrayList<>(views.commands(found.instance()));
        List<AuditEntry> trail =
                store.queue().audit().list(new AuditTrail.Query(id, null, null), null, MOST_COMMANDS).stream()
                        .filter(entry -> run.equals(entry.run()))
                        .sorted(Comparator.comparing(AuditEntry::id, RunKeys.ORDER))
                        .toList();
        queued.removeIf(command -> trail.stream().anyMatch(entry -> entry.command() == command.number()));
        Snapshot snapshot = Queries.whole(store, run).orElseThrow(() -> Errors.deleted(id));
        List<HistoryEvent> events = Timeline.of(snapshot, views.full(snapshot), trail, queued);
        return access.showsPayloads(store, snapshot.instance().workflow().name())
                ? events
                : events.stream().map(Timeline::withoutPayloads).toList();
    }

    @Override
    public CompletableFuture<InstanceView> settled(String id, @Nullable String store, Duration timeout) {
        Locator.Located found = access.locate(id, store);
        UUID database = found.store().id();
        return found.store()
                .waits()
                .halted(found.instance(), timeout)
                .handleAsync(
                        (halted, error) -> {
                            if (error != null
                                    && Errors.cause(error) instanceof RouseException known
                                    && known.kind() != RouseException.Kind.TIMEOUT) {
                                throw known;
                            }
                            // The store may have been opened anew meanwhile.
                            OpenStore now = access.service().stores().open().stream()
                                    .filter(it -> it.id().equals(database))
                                    .findFirst()
                                    .orElse(found.store());
                            return new Views(access, now).full(found.instance());
                        },
                        access.node().scheduler());
    }
}
