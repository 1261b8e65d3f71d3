package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.Claimed;
import io.rouse.spi.store.InstanceStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class ClaimPromises extends StoreFixture {
    ClaimPromises(SharedStore suite) {
        super(suite);
    }

    @Test
    void aClaimGivesTheHolderTheRunningStateAndTheNextFence() {
        Instance before = stored(
                asleepUntil(past).withCancelRequested(true).withLastCommand(4).withOrphaned(true));

        Claimed claimed =
                store.claim(node, List.of(new Claim(workflow, 10, 0, 0))).get(0);

        Instance after = current(before);
        assertThat(after.updated()).isStrictlyBetween(past, future);
        assertThat(after).isEqualTo(before.with(before.state().running(), node, after.updated()));
        assertThat(claimed.instance()).isEqualTo(after);
        assertThat(claimed.due()).isEqualTo(past);
    }

    @Test
    void theContentOfASmallInstanceComesWithItsClaim() {
        Instance instance = stored(new Snapshot(
                draft(workflow, due(past), null),
                bytes("input"),
                null,
                List.of(entry(1), entry(2)),
                List.of(),
                Map.of()));
        send(instance, "first");
        send(instance, "second");

        Claimed claimed =
                store.claim(node, List.of(new Claim(workflow, 1, 0, 0))).get(0);

        assertThat(claimed.content()).usingRecursiveComparison().isEqualTo(read(instance));
    }

    @Test
    void theContentOfALargeInstanceIsWholeOrLeftOut() {
        List<Entry> journal =
                LongStream.rangeClosed(1, 3000).mapToObj(this::entry).toList();
        Instance instance = stored(
                new Snapshot(draft(workflow, due(past), null), bytes("input"), null, journal, List.of(), Map.of()));

        Snapshot content =
                store.claim(node, List.of(new Claim(workflow, 1, 0, 0))).get(0).content();

        assertThat((content == null ? read(instance) : content).journal()).hasSize(3000);
    }

    @Test
    void onlyWhatIsFreeAndDueIsClaimed() {
        Instance runnable = stored(due(past));
        Instance overdue = stored(asleepUntil(past));
        storeWhatIsNeverDue();
        stored(due(future));
        stored(asleepUntil(future));
        storedDue(secondVersion, 1);
        storedDue(otherWorkflow, 1);

        assertThat(ids(claim(node, 100))).containsExactlyInAnyOrder(runnable.id(), overdue.id());
        assertThat(claim(node, 100)).isEmpty();
    }

    @Test
    void aTimerIsClaimedOnceItIsDue() {
        Instant time = store.now().plusMillis(100);
        stored(asleepUntil(time));

        List<Instance> claimed = eventually().until(() -> claim(node, 1), list -> !list.isEmpty());

        assertThat(claimed.get(0).updated()).isAfterOrEqualTo(time);
    }

    @Test
    void theLongestDueGoFirstAsFarAsThereIsRoom() {
        Instance last = stored(due(past.plusSeconds(3)));
        Instance first = stored(asleepUntil(past.plusSeconds(1)));
        Instance second = stored(due(past.plusSeconds(2)));

        assertThat(claim(node, 0)).isEmpty();
        assertThat(ids(claim(node, 2))).containsExactlyInAnyOrder(first.id(), second.id());
        assertThat(ids(claim(node, 2))).containsExactly(last.id());
    }

    @Test
    void oneCallClaimsForSeveralWorkflowsEachByItsOwnRoom() {
        storedDue(workflow, 3);
        storedDue(otherWorkflow, 3);
        Claim unlisted = new Claim(new WorkflowKey(prefix + "unlisted", 1), 5, 0, 0);

        assertThat(claim(node, new Claim(workflow, 1, 0, 0), unlisted, new Claim(otherWorkflow, 2, 0, 0)))
                .extracting(Instance::workflow)
                .containsExactlyInAnyOrder(workflow, otherWorkflow, otherWorkflow);
        assertThat(store.claim(node, List.of())).isEmpty();
    }

    @Test
    void aNodeWithNoLeaseGetsNothing() {
        Instance instance = stored(due(past));

        assertThat(claim(UUID.randomUUID(), 10)).isEmpty();
        assertThat(current(instance)).isEqualTo(instance);
    }

    @Test
    void concurrentClaimsNeverOverlap() {
        List<Instance> all = storedDue(workflow, 200);
        List<String> claimed = new CopyOnWriteArrayList<>();

        try (InstanceStore second = suite.storeProvider().open(suite.definition())) {
            Waits.race(4, thread -> {
                UUID rival = join(LONG);
                InstanceStore through = thread % 2 == 0 ? store : second;
                List<Claimed> batch;
                do {
                    batch = through.claim(rival, List.of(new Claim(workflow, 7, 0, 0)));
                    batch.forEach(one -> claimed.add(one.instance().id()));
                } while (!batch.isEmpty());
                return rival;
            });
        }

        assertThat(claimed).containsExactlyInAnyOrderElementsOf(ids(all));
    }

    @Test
    void theConcurrencyLimitCountsAllNodesAndVersions() {
        Instance elsewhere = stored(draft(secondVersion, running(), join(LONG)));
        stored(draft(otherWorkflow, running(), node));
        storedDue(workflow, 5);
        Claim limited = new Claim(workflow, 10, 3, 0);

        assertThat(claim(node, limited)).hasSize(2);
        assertThat(claim(node, limited)).isEmpty();
        release(elsewhere, asleep());
        assertThat(claim(node, limited)).hasSize(1);
    }

    @Test
    void twoVersionsInOneCallShareTheirLimits() {
        storedDue(workflow, 2);
        storedDue(secondVersion, 2);

        assertThat(claim(node, new Claim(workflow, 10, 3, 0), new Claim(secondVersion, 10, 3, 0)))
                .hasSize(3);
    }

    @Test
    void theConcurrencyLimitHoldsUnderConcurrentClaims() {
        storedDue(workflow, 30);
        List<UUID> rivals = Stream.generate(() -> join(LONG)).limit(6).toList();

        List<List<Instance>> claimed = Waits.race(6, thread -> claim(rivals.get(thread), new Claim(workflow, 2, 5, 0)));

        assertThat(claimed.stream().mapToInt(List::size).sum()).isBetween(1, 5);
    }

    @Test
    void theRateLimitCountsAllNodesAndVersions() {
        storedDue(workflow, 4);
        storedDue(secondVersion, 3);
        UUID rival = join(LONG);
        List<Instance> claimed = new CopyOnWriteArrayList<>(claim(node, new Claim(workflow, 10, 0, 3)));
        assertThat(claimed).hasSizeBetween(1, 3);

        eventually().until(() -> {
            claimed.addAll(claim(node, new Claim(workflow, 10, 0, 3)));
            claimed.addAll(claim(rival, new Claim(secondVersion, 10, 0, 3)));
            return claimed.size() == 7;
        });

        // However a store cuts time into seconds, seven claims at three a second span a whole one.
        assertThat(Duration.between(claimed.get(0).updated(), claimed.get(6).updated()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void nextDueTellsTheFirstTimeOfEachWorkflow() {
        stored(asleepUntil(future));
        stored(due(past));
        stored(draft(secondVersion, asleepUntil(future.plusSeconds(1)), null));

        assertThat(store.nextDue())
                .containsEntry(workflow, past)
                .containsEntry(secondVersion, future.plusSeconds(1))
                .doesNotContainKey(otherWorkflow);
        claim(node, 10);
        assertThat(store.nextDue()).containsEntry(workflow, future);
    }

    @Test
    void nextDueLeavesOutWhatCannotBeClaimed() {
        storeWhatIsNeverDue();

        assertThat(store.nextDue()).doesNotContainKey(workflow);
    }

    private void storeWhatIsNeverDue() {
        stored(asleep());
        stored(asleepUntil(past).suspended(SuspendedBy.USER, "why"));
        stored(completed().withDue(past));
        stored(draft(workflow, asleepUntil(past), node));
    }
}
