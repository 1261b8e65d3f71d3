package io.rouse.core.internal.operator;

import io.rouse.api.Status;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Spelling;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.api.operator.Times;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.store.InstanceQuery;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter that has been read and checked: the stores that it spans, and its query for each. */
final class Selection {
    private final Access access;
    private final Filter filter;
    private final Span span;
    private final Set<String> workflows = new HashSet<>();
    private final Set<String> applications = new HashSet<>();
    private final Set<UUID> holders = new HashSet<>();

    Selection(Access access, Filter filter) {
        this.access = access;
        this.filter = filter;
        span = access.span(filter.values("store"));
        if (!filter.values("workflow").isEmpty()
                || !filter.values("application").isEmpty()) {
            filter.values("workflow").forEach(access::require);
            Known known = Known.to(access, span);
            filter.values("workflow").forEach(typed -> workflows.add(known.workflow(typed)));
            filter.values("application").forEach(typed -> applications.add(known.application(typed)));
        }
        filter.values("node").forEach(typed -> holders.addAll(nodes(typed)));
    }

    Span span() {
        return span;
    }

    /** Visits each store in which something can match. */
    void each(BiConsumer<OpenStore, InstanceQuery> visitor) {
        span.each(store -> in(store).ifPresent(query -> visitor.accept(store, query)));
    }

    void eachAmong(Set<Status> statuses, BiConsumer<OpenStore, InstanceQuery> visitor) {
        each((store, query) -> Queries.among(query, statuses).ifPresent(narrow -> visitor.accept(store, narrow)));
    }

    /** Empty if nothing in this store can match. */
    Optional<InstanceQuery> in(OpenStore store) {
        ZonedDateTime now = Typed.now(store);
        Limits limits = access.node().settings().limits();
        InstanceQuery.Builder query = InstanceQuery.where()
                .ids(filter.values("id").stream()
                        .map(id -> limits.name("An instance id", id))
                        .collect(Collectors.toSet()))
                .idPrefix(one("prefix", prefix -> limits.name("A prefix", prefix)))
                .version(one("version", Selection::version))
                .statuses(statuses())
                .suspendedBy(one("reason", typed -> Spelling.choose("reason", typed, SuspendedBy.class)))
                .holders(holders)
                .attributes(attributes(limits))
                .created(range("created", typed -> Times.past(typed, now)))
                .updated(range("updated", typed -> Times.past(typed, now)))
                .due(range("due", typed -> Times.future(typed, now)));
        String parent = one("parent", id -> limits.name("An instance id", id));
        if (parent != null) {
            Optional<Instance> found = store.store().queries().find(parent);
            if (found.isEmpty()) {
                return Optional.empty();
            }
            query.parent(found.get().run());
        }
        return workflowsIn(store)
                .flatMap(access.rightsIn(store)::narrow)
                .map(names -> query.workflows(names).build());
    }

    private Optional<Set<String>> workflowsIn(OpenStore store) {
        if (applications.isEmpty()) {
            return Optional.of(workflows);
        }
        return Queries.both(
                workflows,
                store.catalogue().lastRead().listings().stream()
                        .filter(listing -> applications.contains(Typed.application(listing.application())))
                        .map(listing -> listing.workflow().name())
                        .collect(Collectors.toSet()));
    }

    private Set<Status> statuses() {
        Map<String, Set<Status>> words = new LinkedHashMap<>();
        Stream.of(Status.values()).forEach(status -> words.put(status.label(), Set.of(status)));
        words.put("finished", InstanceQuery.FINISHED);
        words.put("unfinished", InstanceQuery.UNFINISHED);
        return filter.values("status").stream()
                .flatMap(value -> Stream.of(value.split(",", -1)))
                .map(typed -> words.getOrDefault(Spelling.choose("status", typed, words.keySet()), Set.of()))
                .flatMap(Set::stream)
                .collect(Collectors.toSet());
    }

    private Map<String, String> attributes(Limits limits) {
        Map<String, String> attributes = new HashMap<>();
        for (String typed : filter.values("attribute")) {
            int equals = typed.indexOf('=');
            if (equals < 0) {
                throw Errors.invalid("The filter attribute takes NAME=VALUE, not \"" + typed + "\".");
            }
            String name = limits.name("An attribute's name", typed.substring(0, equals));
            if (attributes.put(name, limits.name("An attribute's value", typed.substring(equals + 1))) != null) {
                throw Errors.invalid("The filter takes one value for the attribute " + name + ".");
            }
        }
        return attributes;
    }

    private InstanceQuery.Range range(String time, Function<String, Instant> reader) {
        Function<String, Instant> bounded = reader.andThen(Typed::bounded);
        return new InstanceQuery.Range(one(time + "-after", bounded), one(time + "-before", bounded));
    }

    private Set<UUID> nodes(String typed) {
        List<Peer> peers = span.gather(Peer::in);
        Set<UUID> ids = peers.stream()
                .filter(peer -> peer.isCalled(typed))
                .map(Peer::id)
                .collect(Collectors.toSet());
        if (ids.isEmpty()) {
            throw Errors.notFound(Spelling.unknown(
                    "node",
                    typed,
                    peers.stream().map(peer -> peer.id().toString()).distinct().toList()));
        }
        return ids;
    }

    private <T> @Nullable T one(String term, Function<String, T> reader) {
        List<String> values = filter.values(term);
        if (values.size() > 1) {
            throw Errors.invalid("The filter " + term + " takes one value, not " + values.size() + ".");
        }
        return values.isEmpty() ? null : reader.apply(values.get(0));
    }

    private static Integer version(String typed) {
        try {
            return Integer.valueOf(typed.strip().replaceFirst("^[vV]", ""));
        } catch (NumberFormatException e) {
            throw Errors.invalid("\"" + typed + "\" is not a version. Give a whole number, such as 2.");
        }
    }
}
