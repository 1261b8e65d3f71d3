package io.rouse.store.memory.internal;

import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.Claimed;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Hands due instances to a node within one transaction. */
final class Claims {
    private static final int MOST_LINES_OF_CONTENT = 1000;
    private static final Duration RATE_WINDOW = Duration.ofSeconds(1);

    private final Transaction transaction;
    private final Rows rows;
    private final Instant now;

    Claims(Transaction transaction) {
        this.transaction = transaction;
        this.rows = transaction.tables.rows;
        this.now = transaction.now;
    }

    List<Claimed> take(UUID node, List<Claim> wanted) {
        if (!transaction.tables.nodes.containsKey(node)) {
            return List.of();
        }
        List<Claimed> taken = new ArrayList<>();
        for (Claim claim : wanted) {
            for (int room = claim.room(); room > 0; room--) {
                Rows.Due next = next(claim)
                        .filter(due ->
                                !due.at().isAfter(now) && rateAllowsAt(claim).equals(now))
                        .orElse(null);
                if (next == null) {
                    break;
                }
                taken.add(take(node, claim, next));
            }
        }
        wanted.forEach(this::announceNext);
        return List.copyOf(taken);
    }

    Map<WorkflowKey, Instant> nextDue() {
        Map<WorkflowKey, Instant> times = new HashMap<>();
        for (WorkflowKey workflow : rows.claimableWorkflows()) {
            rows.firstDue(workflow).ifPresent(due -> times.put(workflow, due.at()));
        }
        return times;
    }

    private Claimed take(UUID node, Claim claim, Rows.Due due) {
        Row row = due.row();
        transaction.store(row, row.instance.with(row.instance.state().running(), node, now));
        if (claim.rate() > 0) {
            recentClaims(claim).add(now);
        }
        boolean large = row.journal.size() + row.mailbox.size() > MOST_LINES_OF_CONTENT;
        return new Claimed(row.instance, due.at(), large ? null : row.snapshot(0, 0, Map.of()));
    }

    private Optional<Rows.Due> next(Claim claim) {
        boolean full =
                claim.concurrency() > 0 && rows.countHeld(claim.workflow().name()) >= claim.concurrency();
        return full ? Optional.empty() : rows.firstDue(claim.workflow());
    }

    private void announceNext(Claim claim) {
        next(claim).ifPresent(due -> {
            Instant allowed = rateAllowsAt(claim);
            Instant at = allowed.isAfter(now) && allowed.isAfter(due.at()) ? allowed : due.at();
            transaction.events.add(listener -> listener.runnable(claim.workflow(), at));
        });
    }

    private Instant rateAllowsAt(Claim claim) {
        if (claim.rate() == 0) {
            return now;
        }
        Deque<Instant> recent = recentClaims(claim);
        while (!recent.isEmpty() && !recent.getFirst().plus(RATE_WINDOW).isAfter(now)) {
            recent.removeFirst();
        }
        return recent.size() < claim.rate() ? now : recent.getFirst().plus(RATE_WINDOW);
    }

    private Deque<Instant> recentClaims(Claim claim) {
        return transaction.tables.recentClaims.computeIfAbsent(claim.workflow().name(), name -> new ArrayDeque<>());
    }
}
