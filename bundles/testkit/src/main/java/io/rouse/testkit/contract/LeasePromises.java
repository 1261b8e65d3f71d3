package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static io.rouse.testkit.contract.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.store.InstanceQuery;
import io.rouse.spi.store.InstanceWriter;
import io.rouse.spi.store.Leases;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

abstract class LeasePromises extends StoreFixture {
    private final Leases leases;

    LeasePromises(SharedStore suite) {
        super(suite);
        leases = store.leases();
    }

    @Test
    void aNodeThatJoinsIsListedWithItsLease() {
        leases.join(node, Duration.ofDays(1), ODD);

        Leases.Node listed = listed(node).orElseThrow();
        assertThat(listed.description()).isEqualTo(ODD);
        assertThat(listed.joined()).isStrictlyBetween(past, future);
        assertThat(listed.expires().minus(Duration.ofDays(1))).isStrictlyBetween(past, future);
    }

    @Test
    void describingChangesOnlyTheText() {
        Leases.Node before = listed(node).orElseThrow();
        UUID stranger = UUID.randomUUID();

        leases.describe(node, ODD);
        leases.describe(stranger, "never joined");

        assertThat(listed(node)).contains(new Leases.Node(node, ODD, before.joined(), before.expires()));
        assertThat(listed(stranger)).isEmpty();
    }

    @Test
    void aRenewalExtendsTheLeaseAndNamesOnlyOthersThatExpired() {
        UUID alive = join(LONG);
        UUID dead = expired();

        Leases.Renewal renewal = leases.renew(node, Duration.ofDays(1));

        assertThat(renewal.renewed()).isTrue();
        assertThat(renewal.expired()).contains(dead).doesNotContain(alive, node);
        assertThat(listed(node).orElseThrow().expires()).isAfter(future.plus(LONG));
        assertThat(leases.renew(dead, Duration.ZERO).expired()).doesNotContain(dead);
    }

    @Test
    void anExpiredLeaseServesUntilItIsRevoked() {
        UUID late = expired();
        Instance instance = heldBy(late);
        stored(due(past));

        commit(append(instance, 1));
        assertThat(claim(late, 1)).hasSize(1);
        assertThat(claim(node, 10)).isEmpty();
    }

    @Test
    void aLeaseThatWasRenewedInTimeIsNotRevoked() {
        UUID late = expired();
        Instance instance = heldBy(late);

        assertThat(leases.renew(late, LONG).renewed()).isTrue();

        assertThat(leases.revoke(late)).isFalse();
        assertThat(current(instance)).isEqualTo(instance);
    }

    @Test
    void revokingAbandonsWhatTheNodeHeldAndNothingElse() {
        UUID dead = expired();
        Instance orphan =
                stored(draft(workflow, running().withCancelRequested(true).withLastCommand(2), dead));
        Instance other = held();

        assertThat(leases.revoke(dead)).isTrue();

        assertAbandoned(orphan);
        assertThat(current(other)).isEqualTo(other);
        assertThat(listed(dead)).isEmpty();
        assertThat(ids(claim(node, 10))).containsExactly(orphan.id());
    }

    @Test
    void aRevokedNodeCanDoNothing() {
        UUID dead = expired();
        Instance instance = heldBy(dead);
        leases.revoke(dead);

        assertThat(leases.renew(dead, LONG).renewed()).isFalse();
        assertThat(tryTo(append(instance, 1))).isEmpty();
        assertThat(claim(dead, 10)).isEmpty();
        assertThat(done(store.create(snapshot(draft(workflow, running(), dead)))))
                .isEqualTo(InstanceWriter.Created.FENCED);
        assertThat(read(instance).journal()).isEmpty();
    }

    @Test
    void ofManyWhoRevokeOneDoes() {
        UUID dead = expired();
        Instance orphan = heldBy(dead);

        assertThat(Waits.race(4, thread -> leases.revoke(dead))).containsOnlyOnce(true);
        assertAbandoned(orphan);
    }

    @Test
    void noWriteOfANodeLandsAfterItIsRevoked() {
        for (int round = 0; round < 5; round++) {
            UUID dying = expired();
            Instance instance = heldBy(dying);
            storedDue(workflow, 5);

            List<Integer> entries = Waits.race(4, thread -> switch (thread) {
                case 0 ->
                    (int) LongStream.rangeClosed(1, 5)
                            .filter(i -> tryTo(append(instance, i)).isPresent())
                            .count();
                case 1 -> leases.revoke(dying) ? read(instance).journal().size() : -1;
                case 2 -> IntStream.range(0, 5).map(i -> claim(dying, 1).size()).sum();
                default ->
                    Waits.all(IntStream.range(0, 5)
                                    .mapToObj(i -> store.create(snapshot(draft(workflow, running(), dying))))
                                    .toList())
                            .size();
            });

            assertThat(read(instance).journal()).hasSize(entries.get(0)).hasSize(entries.get(1));
            assertThat(queries.count(
                            InstanceQuery.where().holders(Set.of(dying)).build()))
                    .isZero();
        }
    }

    @Test
    void leavingEndsALiveLeaseAndKeepsASuspend() {
        Instance waiting = stored(draft(workflow, asleepUntil(future), node));
        Instance suspended = stored(draft(workflow, asleep().suspended(SuspendedBy.USER, "why"), node));

        leases.leave(node);
        leases.leave(node);

        assertAbandoned(waiting);
        assertAbandoned(suspended);
        assertThat(leases.renew(node, LONG).renewed()).isFalse();
    }

    @Test
    void joiningAgainFirstAbandonsWhatTheNodeHeld() {
        Instance instance = held();

        leases.join(node, LONG, "again");

        assertAbandoned(instance);
        assertThat(ids(claim(node, 1))).containsExactly(instance.id());
        assertThat(tryTo(append(instance, 1))).isEmpty();
    }

    private UUID expired() {
        UUID dead = join(Duration.ZERO);
        eventually().until(() -> leases.renew(node, LONG).expired().contains(dead));
        return dead;
    }

    private Optional<Leases.Node> listed(UUID id) {
        return leases.nodes().stream().filter(listed -> listed.id().equals(id)).findAny();
    }

    private void assertAbandoned(Instance before) {
        Instance after = current(before);
        Instant due = Objects.requireNonNull(after.state().due(), "An abandoned instance must be due");
        assertThat(due).isStrictlyBetween(past, future);
        assertThat(after).isEqualTo(before.with(before.state().abandoned(due), null, after.updated()));
    }
}
