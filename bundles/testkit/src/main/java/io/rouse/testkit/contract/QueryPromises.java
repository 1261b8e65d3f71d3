package io.rouse.testkit.contract;

import static io.rouse.spi.store.InstanceQuery.where;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.Grouping;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.InstanceQuery.Range;
import io.rouse.spi.store.Update;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class QueryPromises extends StoreFixture {
    QueryPromises(SharedStore suite) {
        super(suite);
    }

    @Test
    void runsAreFoundIfTheyExist() {
        List<Instance> some = storedDue(workflow, 3);
        List<UUID> runs = Stream.concat(
                        some.stream().map(Instance::run),
                        Stream.generate(UUID::randomUUID).limit(2000))
                .toList();

        assertThat(queries.findRuns(runs)).containsExactlyInAnyOrderElementsOf(some);
        assertThat(queries.findRuns(List.of())).isEmpty();
        assertThat(queries.find(prefix + "nobody")).isEmpty();
    }

    @Test
    void aReadSkipsWhatTheCallerHas() {
        Instance instance = held();
        commit(append(instance, 1, 2, 3));
        Stream.of("first", "second").forEach(key -> send(instance, key));

        Snapshot rest = queries.read(instance.run(), 2, 1).orElseThrow();

        assertThat(rest.journal()).extracting(Entry::number).containsExactly(3L);
        assertThat(rest.signals()).extracting(Message::key).containsExactly("second");
        assertThat(rest.instance()).isEqualTo(instance.withSignals(2));
    }

    @Test
    void whatIsReadTogetherIsWhole() {
        List<UUID> runs = new ArrayList<>(List.of(UUID.randomUUID()));
        for (int size : List.of(0, 2, 32, 33, 200)) {
            Map<String, String> attributes =
                    IntStream.range(0, size).boxed().collect(Collectors.toMap(n -> "a" + n, n -> ODD));
            byte[] payload = bytes("1".repeat(1 + size * size));
            Instance finished = draft(workflow, completed(), null);
            runs.add(stored(new Snapshot(finished, bytes("1"), payload, List.of(), List.of(), Map.of()))
                    .run());
            runs.add(stored(Snapshot.of(draft(workflow, asleep(), null), payload))
                    .run());
            Instance tagged = draft(workflow, asleep(), null);
            runs.add(stored(new Snapshot(tagged, bytes("1"), null, List.of(), List.of(), attributes))
                    .run());
            List<Entry> journal =
                    IntStream.rangeClosed(1, size).mapToObj(this::entry).toList();
            Instance busy = stored(
                    new Snapshot(draft(workflow, asleep(), null), bytes("1"), null, journal, List.of(), Map.of()));
            send(busy, "key");
            runs.add(busy.run());
        }

        assertThat(queries.readSmall(runs))
                .allSatisfy(snapshot ->
                        assertThat(snapshot).usingRecursiveComparison().isEqualTo(read(snapshot.instance())));
        assertThat(queries.readSmall(List.of())).isEmpty();
    }

    @Test
    void aReadIsOfOneMoment() {
        Instance instance = held();

        Waits.race(2, thread -> {
            for (int round = 1; round <= 40; round++) {
                if (thread == 0) {
                    commit(new Update(
                            current(instance), List.of(entry(round)), new Update.Keep(running()), Update.Effects.NONE));
                    send(instance, "key " + round);
                } else {
                    Snapshot seen = read(instance);
                    assertThat(seen.journal()).hasSize((int) seen.instance().fence());
                    assertThat(seen.signals()).hasSize((int) seen.instance().signals());
                }
            }
            return thread;
        });
    }

    @Test
    void aListIsNewestFirstAndPagesByRunKey() {
        List<Instance> all = Stream.of(2, 0, 3, 1, 4)
                .map(this::createdAtSecond)
                .sorted(Comparator.comparing(Instance::created).reversed())
                .toList();

        assertThat(queries.list(mine().build(), null, 2)).isEqualTo(all.subList(0, 2));
        assertThat(queries.list(mine().build(), all.get(1).run(), 10)).isEqualTo(all.subList(2, 5));
        assertThat(queries.list(mine().build(), all.get(4).run(), 10)).isEmpty();
    }

    @Test
    void runKeysAreOrderedAsUnsignedBytes() {
        long high = RunKeys.next(past).getMostSignificantBits() | 0xFFF;
        long low = UUID.randomUUID().getLeastSignificantBits() >>> 1;
        List<UUID> descending = List.of(
                new UUID(high | Long.MIN_VALUE, low), new UUID(high, low | Long.MIN_VALUE), new UUID(high, low));
        descending.forEach(
                run -> stored(new Instance(run, prefix + run, workflow, asleep(), null, 0, 0, null, past, past)));

        assertThat(queries.list(mine().build(), null, 10))
                .extracting(Instance::run)
                .isEqualTo(descending);
    }

    @Test
    void noConditionMatchesEverything() {
        long before = queries.count(where().build());
        Instance instance = stored(completed());

        assertThat(queries.count(where().build())).isEqualTo(before + 1);
        assertThat(queries.list(where().build(), null, (int) before + 1)).contains(instance);
    }

    @Test
    void byIds() {
        Instance odd = stored(named(prefix + ODD));
        Instance plain = stored(asleep());
        stored(asleep());

        assertMatches(where().ids(Set.of(odd.id(), plain.id(), prefix + "nobody")), odd, plain);
    }

    @Test
    void byAPrefixThatIsTakenLiterally() {
        List<String> beginnings = List.of("a%", "a_", "a\\", "a*", "a[", "ab", "AB", "a'", "añ", "a🙂", ODD);
        Map<String, Instance> instances = beginnings.stream()
                .collect(Collectors.toMap(text -> text, text -> stored(named(prefix + text + "🙂z"))));

        instances.forEach((text, instance) -> assertMatches(where().idPrefix(prefix + text), instance));
    }

    @Test
    void byWorkflowAndVersion() {
        Instance first = stored(asleep());
        Instance second = stored(draft(secondVersion, asleep(), null));
        Instance other = stored(draft(otherWorkflow, asleep(), null));

        assertMatches(where().workflows(Set.of(workflow.name())), first, second);
        assertMatches(
                where().workflows(Set.of(workflow.name(), otherWorkflow.name())).version(1), first, other);
        assertMatches(mine().version(2), second);
        assertMatches(where().workflows(Set.of(prefix + "unlisted")));
    }

    @Test
    void byStatusAndWhoSuspended() {
        Instance waiting = stored(asleep());
        Instance finished = stored(completed());
        Instance byUser = stored(asleep().suspended(SuspendedBy.USER, "why"));
        Instance byError = stored(asleep().suspended(SuspendedBy.ERROR, "why"));

        assertMatches(mine().statuses(Set.of(Status.WAITING, Status.COMPLETED)), waiting, finished);
        assertMatches(mine().statuses(Set.of(Status.SUSPENDED)), byUser, byError);
        assertMatches(mine().suspendedBy(SuspendedBy.ERROR), byError);
        assertMatches(mine().suspendedBy(SuspendedBy.USER).statuses(Set.of(Status.WAITING)));
    }

    @Test
    void byHolder() {
        UUID second = join(LONG);
        Instance here = held();
        Instance there = heldBy(second);
        stored(asleep());

        assertMatches(where().holders(Set.of(node)), here);
        assertMatches(where().holders(Set.of(node, second, UUID.randomUUID())), here, there);
    }

    @Test
    void byParent() {
        Instance parent = held();
        Instance attached = stored(childOf(parent, true, asleep()));
        Instance detached = stored(childOf(parent, false, completed()));
        stored(childOf(attached, true, asleep()));

        assertMatches(where().parent(parent.run()), attached, detached);
    }

    @Test
    void byAllOfSomeAttributes() {
        Instance both = withAttributes(Map.of("stage", "paid", ODD, ODD));
        Instance one = withAttributes(Map.of("stage", "paid"));
        withAttributes(Map.of("stage", "Paid", "other", "paid"));

        assertMatches(mine().attributes(Map.of("stage", "paid")), both, one);
        assertMatches(mine().attributes(Map.of("stage", "paid", ODD, ODD)), both);
        assertMatches(mine().attributes(Map.of("stage", "pai_")));
        assertMatches(mine().attributes(Map.of("%", "%")));
    }

    @Test
    void byARangeThatIncludesItsStartButNotItsEnd() {
        Instance first = createdAtSecond(1);
        Instance second = createdAtSecond(2);
        Instance third = createdAtSecond(3);

        assertMatches(mine().created(new Range(second.created(), third.created())), second);
        assertMatches(mine().created(new Range(second.created(), null)), second, third);
        assertMatches(mine().created(new Range(null, second.created())), first);
    }

    @Test
    void byWhenTheStateWasWritten() {
        Instance untouched = held();
        Instance touched = release(held(), asleep());

        assertMatches(mine().updated(new Range(past.plusSeconds(1), null)), touched);
        assertMatches(mine().updated(new Range(null, past.plusSeconds(1))), untouched);
    }

    @Test
    void byDueTimeWhichLeavesOutThoseWithNone() {
        Instance never = stored(asleep());
        Instance expired = stored(completed().withDue(past));
        Instance later = stored(asleepUntil(future));

        assertMatches(mine().due(new Range(null, future)), expired);
        assertMatches(mine().due(new Range(past, null)), expired, later);
        assertMatches(mine().due(Range.ANY), never, expired, later);
    }

    @Test
    void countsByEachField() {
        held();
        stored(draft(secondVersion, asleep().suspended(SuspendedBy.ERROR, "why"), null));
        stored(draft(otherWorkflow, running(), node));

        assertThat(countBy(Grouping.Field.WORKFLOW)).isEqualTo(Map.of(workflow.name(), 2L, otherWorkflow.name(), 1L));
        assertThat(countBy(Grouping.Field.VERSION))
                .isEqualTo(Map.of(workflow.toString(), 1L, secondVersion.toString(), 1L, otherWorkflow.toString(), 1L));
        assertThat(countBy(Grouping.Field.STATUS)).isEqualTo(Map.of("RUNNING", 2L, "SUSPENDED", 1L));
        assertThat(countBy(Grouping.Field.SUSPENDED_BY)).isEqualTo(Map.of("ERROR", 1L, "", 2L));
        assertThat(countBy(Grouping.Field.HOLDER)).isEqualTo(Map.of(node.toString(), 2L, "", 1L));
    }

    @Test
    void countsByAnAttribute() {
        withAttributes(Map.of(ODD, ODD, "stage", "paid"));
        withAttributes(Map.of(ODD, ODD));
        withAttributes(Map.of(ODD, "plain", "stage", "paid"));
        withAttributes(Map.of("stage", "new"));

        assertThat(countBy(new Grouping.Attribute(ODD))).isEqualTo(Map.of(ODD, 2L, "plain", 1L, "", 1L));
        assertThat(queries.countBy(mine().attributes(Map.of("stage", "paid")).build(), new Grouping.Attribute(ODD)))
                .isEqualTo(Map.of(ODD, 1L, "plain", 1L));
    }

    @Test
    void countsBySpansOfTime() {
        for (long millis : List.of(60_000L, 119_999L, 120_000L)) {
            Instant time = Instant.ofEpochMilli(millis);
            State state = millis == 60_000 ? asleep() : asleepUntil(time.plusSeconds(1200));
            stored(new Instance(
                    RunKeys.next(time),
                    prefix + millis,
                    workflow,
                    state,
                    null,
                    0,
                    0,
                    null,
                    time,
                    time.plusSeconds(600)));
        }

        assertThat(countBy(new Grouping.Time(Grouping.TimeField.CREATED, 60_000)))
                .isEqualTo(Map.of("60000", 2L, "120000", 1L));
        assertThat(countBy(new Grouping.Time(Grouping.TimeField.UPDATED, 60_000)))
                .isEqualTo(Map.of("660000", 2L, "720000", 1L));
        assertThat(countBy(new Grouping.Time(Grouping.TimeField.DUE, 60_000)))
                .isEqualTo(Map.of("", 1L, "1260000", 1L, "1320000", 1L));
    }

    @Test
    void noMatchMakesNoGroup() {
        assertThat(countBy(Grouping.Field.STATUS)).isEmpty();
    }

    private InstanceQuery.Builder mine() {
        return where().idPrefix(prefix);
    }

    private Map<String, Long> countBy(Grouping grouping) {
        return queries.countBy(mine().build(), grouping);
    }

    private Instance createdAtSecond(int second) {
        return stored(
                Instance.create(prefix + "at " + second, workflow, asleep(), null, null, past.plusSeconds(second)));
    }

    private Instance withAttributes(Map<String, String> attributes) {
        return stored(
                new Snapshot(draft(workflow, asleep(), null), bytes("input"), null, List.of(), List.of(), attributes));
    }

    private void assertMatches(InstanceQuery.Builder query, Instance... expected) {
        assertThat(queries.list(query.build(), null, 100)).containsExactlyInAnyOrder(expected);
        assertThat(queries.count(query.build())).isEqualTo(expected.length);
    }
}
