package io.rouse.testkit.contract;

import static io.rouse.testkit.contract.Waits.done;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Outcome;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.store.Update;
import java.time.Instant;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

abstract class AuditPromises extends QueueFixture {
    private final AuditTrail audit;

    AuditPromises(ControlContract suite) {
        super(suite);
        audit = queue.audit();
    }

    @Test
    void anEntryIsKeptAsItWasGivenAndOnlyOnce() {
        AuditEntry entry = appended(0, null, "ann");

        done(audit.append(
                new AuditEntry(entry.id(), future, "other", null, null, null, 0, CALLER, null, Outcome.DONE, null)));

        assertThat(trail()).containsExactly(entry);
    }

    @Test
    void theTrailOutlivesItsInstance() {
        Instance instance = stored(asleep());
        enqueue(instance, SUSPEND);
        AuditEntry entry = complete(next(receiver));

        commit(Update.of(instance, new Update.Delete()));

        assertThat(trail()).containsExactly(entry);
    }

    @Test
    void aListIsNewestFirstAndPagesById() {
        AuditEntry second = appended(2, "a", "ann");
        AuditEntry third = appended(3, "a", "ann");
        AuditEntry first = appended(1, "a", "ann");

        assertThat(audit.list(EVERYTHING, null, 2)).containsExactly(third, second);
        assertThat(audit.list(EVERYTHING, second.id(), 2)).containsExactly(first);
    }

    @Test
    void aListMeetsAllOfItsConditions() {
        AuditEntry first = appended(1, ODD, "ann");
        AuditEntry second = appended(2, ODD, ODD);
        AuditEntry third = appended(3, null, "ann");

        assertThat(audit.list(new AuditTrail.Query(ODD, null, null), null, 10)).containsExactly(second, first);
        assertThat(audit.list(new AuditTrail.Query(null, "ann", null), null, 10))
                .containsExactly(third, first);
        assertThat(audit.list(new AuditTrail.Query(null, null, second.at()), null, 10))
                .containsExactly(third, second);
        assertThat(audit.list(new AuditTrail.Query(ODD, "ann", second.at()), null, 10))
                .isEmpty();
    }

    @Test
    void aListCanBeKeptToSomeWorkflows() {
        appended(1, "a", "ann");
        AuditEntry order = appended(2, "order", "b", "ann");
        appended(3, "payroll", "c", "ann");
        AuditEntry odd = appended(4, ODD, "d", "ann");

        assertThat(audit.list(new AuditTrail.Query(null, "ann", null, Set.of("order", ODD)), null, 2))
                .containsExactly(odd, order);
    }

    @Test
    void aPurgeRemovesOlderEntriesUpToItsLimit() {
        IntStream.rangeClosed(1, 3).forEach(second -> appended(second, "a", "ann"));
        AuditEntry kept = appended(4, "a", "ann");

        assertThat(audit.purge(kept.at(), 2)).isEqualTo(2);
        assertThat(audit.purge(kept.at(), 2)).isEqualTo(1);
        assertThat(trail()).containsExactly(kept);
    }

    private AuditEntry appended(int second, @Nullable String instanceId, String caller) {
        return appended(second, null, instanceId, caller);
    }

    private AuditEntry appended(int second, @Nullable String workflow, @Nullable String instanceId, String caller) {
        Instant at = past.plusSeconds(second);
        AuditEntry entry = new AuditEntry(
                RunKeys.next(at),
                at,
                "retry",
                workflow,
                instanceId,
                null,
                0,
                new Caller(caller, "http"),
                null,
                Outcome.REFUSED,
                null);
        done(audit.append(entry));
        return entry;
    }
}
