package io.rouse.core.internal.operator;

import io.rouse.api.Status;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Page;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Rounds;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceQuery;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Begins jobs, with a part in each store, and adds up their progress. */
final class JobDesk implements Jobs {
    private static final int SAMPLE = 20;
    private static final UUID LOWEST_KEY = new UUID(0, 0);

    private final Access access;
    private final Rounds runner;

    /** A job that has been checked, and its query for each store in which something can match. */
    private record Draft(Order order, boolean purge, String filter, Span span, Map<OpenStore, InstanceQuery> queries) {}

    JobDesk(Access access, Rounds runner) {
        this.access = access;
        this.runner = runner;
    }

    @Override
    public View begin(Instruction instruction, Filter filter) {
        return begin(command(instruction, filter));
    }

    @Override
    public Preview preview(Instruction instruction, Filter filter) {
        return preview(command(instruction, filter));
    }

    @Override
    public View purge(Filter filter, String olderThan, @Nullable String reason) {
        return begin(purging(filter, olderThan, reason));
    }

    @Override
    public Preview previewPurge(Filter filter, String olderThan) {
        return preview(purging(filter, olderThan, null));
    }

    @Override
    public View show(String id) {
        Span span = reachable();
        return view(
                id,
                span.gather(store -> BulkJob.in(store).get(checked(id)).filter(job -> sees(store, job)).stream()
                        .toList()),
                span.warnings());
    }

    @Override
    public Page<View> list() {
        Span span = reachable();
        return span.whole(span
                .gather(store -> BulkJob.in(store).list().stream()
                        .filter(job -> sees(store, job))
                        .toList())
                .stream()
                .collect(Collectors.groupingBy(BulkJob::id))
                .entrySet()
                .stream()
                .map(parts -> view(parts.getKey(), parts.getValue(), List.of()))
                .sorted(Comparator.comparing(View::began).reversed())
                .toList());
    }

    @Override
    public View stop(String id) {
        reachable()
                .each(store -> BulkJob.in(store)
                        .get(checked(id))
                        .filter(job -> job.state() == State.RUNNING && !reaches(store, job))
                        .ifPresent(job -> access.require(store, null)));
        reachable()
                .each(store -> BulkJob.in(store)
                        .change(checked(id), job -> job.ended(State.STOPPED))
                        .filter(job -> job.state() == State.STOPPED)
                        .ifPresent(job -> access.trail().note(store, "stop-job", null, null, "job " + job.id())));
        return show(id);
    }

    private boolean sees(OpenStore store, BulkJob job) {
        return reaches(store, job)
                || job.order().caller().name().equals(access.caller().name());
    }

    // The stored query was narrowed to its caller's grants, and so stays within them on whichever node it goes on.
    private boolean reaches(OpenStore store, BulkJob job) {
        return access.rightsIn(store).coversEach(job.query().workflows());
    }

    // A job in a named store must be followed even while default is away.
    private Span reachable() {
        access.service().stores().awaitOpen();
        return Span.whatAnswers(access.reports());
    }

    private String checked(String id) {
        return access.node().settings().limits().name("A job's id", id.strip().toLowerCase(Locale.ROOT));
    }

    private Draft command(Instruction instruction, Filter filter) {
        // Whoever names no status or id means those that the command is for, not a refusal for each finished one.
        boolean named =
                !filter.values("status").isEmpty() || !filter.values("id").isEmpty();
        Set<Status> statuses = switch (instruction.kind()) {
            case RESUME -> Set.of(Status.SUSPENDED);
            case DELETE -> EnumSet.allOf(Status.class);
            default -> InstanceQuery.UNFINISHED;
        };
        return draft(access.order(instruction), false, filter, named ? EnumSet.allOf(Status.class) : statuses);
    }

    private Draft purging(Filter filter, String olderThan, @Nullable String reason) {
        Order order = access.order(new Instruction(CommandKind.DELETE, false, reason));
        return draft(order, true, filter.and("updated-before", olderThan), InstanceQuery.FINISHED);
    }

    private Draft draft(Order order, boolean purge, Filter filter, Set<Status> statuses) {
        Selection selection = new Selection(access, filter);
        Map<OpenStore, InstanceQuery> queries = new LinkedHashMap<>();
        selection.eachAmong(statuses, queries::put);
        return new Draft(order, purge, filter.toString(), selection.span(), queries);
    }

    private View begin(Draft draft) {
        refuseToQueue(draft);
        String id = UUID.randomUUID().toString().substring(24);
        List<BulkJob> parts = draft.span().gather(store -> {
            InstanceQuery query = draft.queries().get(store);
            BulkJob part = part(id, draft, store, query);
            BulkJob.in(store).add(id, part);
            runner.wake(store);
            if (part.tally().total() > 0) {
                String what =
                        "job " + id + " for " + Typed.count(part.tally().total(), "instance") + ": " + draft.filter();
                access.trail().note(store, part.action(), null, draft.order().reason(), what);
            }
            return List.of(part);
        });
        return view(id, parts, draft.span().warnings());
    }

    /** A job meets the instances as the one before it leaves them, which is not what its caller confirmed. */
    private static void refuseToQueue(Draft draft) {
        if (draft.purge() || !Instruction.of(draft.order().kind()).destroys()) {
            return;
        }
        draft.span().gather(store -> BulkJob.in(store).list()).stream()
                .filter(job -> job.state() == State.RUNNING && !job.purge())
                .findFirst()
                .ifPresent(job -> {
                    throw Errors.conflict("Job " + job.id() + " (" + job.action()
                            + ") is still changing instances. Wait for it, or stop it, with workflow:jobs.");
                });
    }

    private BulkJob part(String id, Draft draft, OpenStore store, @Nullable InstanceQuery query) {
        InstanceQueries queries = store.store().queries();
        UUID before = queries.list(Queries.ALL, null, 1).stream()
                .map(newest -> Queries.above(newest.run()))
                .findFirst()
                .orElse(LOWEST_KEY);
        return new BulkJob(
                id,
                draft.order(),
                draft.purge(),
                draft.filter(),
                query == null ? Queries.ALL : query,
                store.store().now(),
                draft.span().warnings(),
                query == null ? LOWEST_KEY : before,
                access.node().id(),
                query == null ? State.FINISHED : State.RUNNING,
                BulkJob.Tally.expecting(query == null ? 0 : queries.count(query)));
    }

    private static Preview preview(Draft draft) {
        Map<String, Long> statuses = new TreeMap<>();
        List<CommandResult> sample = draft.span().gather(store -> {
            InstanceQuery query = draft.queries().get(store);
            if (query == null) {
                return List.of();
            }
            Groups.BY_STATUS.count(store, query).forEach((status, count) -> statuses.merge(status, count, Long::sum));
            return store.store().queries().list(query, null, SAMPLE).stream()
                    .map(instance -> Volley.predict(store, instance, draft.order()))
                    .toList();
        });
        return new Preview(
                Groups.total(statuses),
                statuses,
                sample.stream().limit(SAMPLE).toList(),
                draft.span().warnings());
    }

    private static View view(String id, List<BulkJob> parts, List<String> warnings) {
        if (parts.isEmpty()) {
            throw warnings.isEmpty()
                    ? Errors.notFound("There is no job \"" + id + "\".")
                    : Errors.unavailable("No store that answers has the job \"" + id + "\". " + warnings.get(0));
        }
        BulkJob first = parts.get(0);
        BulkJob.Tally tally = parts.stream().map(BulkJob::tally).reduce(BulkJob.Tally.NONE, BulkJob.Tally::plus);
        Set<State> states = parts.stream().map(BulkJob::state).collect(Collectors.toSet());
        return new View(
                first.id(),
                first.action(),
                first.filter(),
                first.order().caller().name(),
                Stream.of(State.RUNNING, State.STOPPED)
                        .filter(states::contains)
                        .findFirst()
                        .orElse(State.FINISHED),
                first.began(),
                tally.total(),
                tally.done(),
                tally.unchanged(),
                tally.refused(),
                tally.pending(),
                tally.refusals(),
                Stream.concat(first.warnings().stream(), warnings.stream())
                        .distinct()
                        .toList());
    }
}
