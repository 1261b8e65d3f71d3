package io.rouse.core.internal.operator;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Outcome;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.AuditLog;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes what one caller does into the audit trail. A call is answered only once its entry is stored. */
record Trail(ManagementService service, Caller caller) {
    private static final Logger LOG = LoggerFactory.getLogger(Trail.class);
    private static final int TRIES = 3;

    /** The first store that answers, of the one preferred and then all. */
    Optional<OpenStore> reachable(@Nullable OpenStore preferred) {
        return Stream.concat(Stream.ofNullable(preferred), service.stores().open().stream())
                .filter(OpenStore::isReachable)
                .findFirst();
    }

    /** Notes something that was done to no single instance. */
    void note(OpenStore store, String action, @Nullable String workflow, @Nullable String reason, String detail) {
        await(append(store, action, workflow, null, null, reason, Outcome.DONE, detail));
    }

    void noteForNode(String action, String detail) {
        reachable(null).ifPresent(store -> note(store, action, null, null, detail));
    }

    /**
     * Notes a start or a signal. It names no run, because a history has these from the instance itself. A repeat is
     * noted too: the call that it repeats may have died between its deed and its entry.
     */
    void noteMessage(
            OpenStore store, String action, String workflow, String id, boolean isNew, @Nullable String detail) {
        await(append(store, action, workflow, id, null, null, isNew ? Outcome.DONE : Outcome.UNCHANGED, detail));
    }

    void noteRefusal(OpenStore store, Attempt attempt, @Nullable String workflow, String detail) {
        await(append(store, attempt.action(), workflow, attempt.id(), null, attempt.reason(), Outcome.REFUSED, detail));
    }

    /** It does not block, so that many can share a commit. */
    CompletableFuture<Void> noteRepair(
            OpenStore store,
            String action,
            Instance instance,
            @Nullable String reason,
            Outcome outcome,
            String detail) {
        return append(
                store, action, instance.workflow().name(), instance.id(), instance.run(), reason, outcome, detail);
    }

    private CompletableFuture<Void> append(
            OpenStore store,
            String action,
            @Nullable String workflow,
            @Nullable String id,
            @Nullable UUID run,
            @Nullable String reason,
            Outcome outcome,
            @Nullable String detail) {
        Instant now = store.store().now();
        AuditEntry entry =
                new AuditEntry(RunKeys.next(now), now, action, workflow, id, run, 0, caller, reason, outcome, detail);
        AuditLog.copy(service.node().settings(), store.name(), entry);
        return append(store, entry, 1);
    }

    private static CompletableFuture<Void> append(OpenStore store, AuditEntry entry, int tries) {
        return Futures.calling(() -> store.queue().audit().append(entry)).exceptionallyCompose(error -> {
            if (Errors.isOutage(error) && tries < TRIES && store.isReachable()) {
                return append(store, entry, tries + 1);
            }
            // The deed is done by now, so failing the call would tell the caller something untrue.
            LOG.warn("The audit trail of store {} did not take {}: {}", store.name(), entry, Errors.describe(error));
            return CompletableFuture.completedFuture(null);
        });
    }

    private void await(CompletableFuture<Void> written) {
        service.node().scheduler().await(written);
    }
}
