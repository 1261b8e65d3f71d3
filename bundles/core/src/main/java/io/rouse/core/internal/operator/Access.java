package io.rouse.core.internal.operator;

import io.rouse.api.Address;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Outcome;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.Order;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.WorkflowKey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One caller's way to the stores. Every role of the operator service goes through it. */
final class Access {
    private static final Logger LOG = LoggerFactory.getLogger(Access.class);

    private final ManagementService service;
    private final Caller caller;
    private final Function<WorkflowKey, Optional<String>> whyAbsent;

    Access(ManagementService service, Caller caller, Function<WorkflowKey, Optional<String>> whyAbsent) {
        this.service = service;
        this.caller = caller;
        this.whyAbsent = whyAbsent;
    }

    ManagementService service() {
        return service;
    }

    Node node() {
        return service.node();
    }

    Caller caller() {
        return caller;
    }

    <T> T await(CompletableFuture<T> future) {
        return node().scheduler().await(future);
    }

    /** The store with this name in any letter case; for null, {@code default}. */
    OpenStore store(@Nullable String name) {
        return service.stores().named(name == null ? StoreDefinition.DEFAULT : storeName(name));
    }

    /** The name as it is defined, if only its letter case differs. */
    String storeName(String typed) {
        List<String> alike = service.stores().reports().stream()
                .flatMap(report -> report.names().stream())
                .filter(typed::equalsIgnoreCase)
                .toList();
        return alike.size() == 1 ? alike.get(0) : typed;
    }

    Span span(@Nullable String store) {
        return span(store == null ? List.of() : List.of(store));
    }

    /** The named stores, which must all answer; or with no name every store, of which {@code default} must. */
    Span span(List<String> names) {
        if (!names.isEmpty()) {
            return Span.of(names.stream().map(this::store).distinct().toList());
        }
        return Span.all(store(null), service.stores().reports());
    }

    Locator.Located locate(String id, @Nullable String store) {
        return service.locator().locate(new Address.Id(id, store == null ? null : storeName(store)));
    }

    Obstacles obstacles(OpenStore store) {
        return new Obstacles(store, node().id(), whyAbsent);
    }

    Order order(Instruction instruction) {
        return new Order(instruction.kind(), instruction.force(), caller, Typed.reason(instruction.reason()));
    }

    /** Notes in the audit trail something that was done to no single instance. */
    void audit(OpenStore store, String action, @Nullable String workflow, @Nullable String reason, String detail) {
        Instant now = store.store().now();
        await(append(
                store,
                new AuditEntry(
                        RunKeys.next(now),
                        now,
                        action,
                        workflow,
                        null,
                        null,
                        0,
                        caller,
                        reason,
                        Outcome.DONE,
                        detail)));
    }

    CompletableFuture<Void> audit(
            OpenStore store,
            String action,
            Instance instance,
            @Nullable String reason,
            Outcome outcome,
            String detail) {
        Instant now = store.store().now();
        String workflow = instance.workflow().name();
        return append(
                store,
                new AuditEntry(
                        RunKeys.next(now),
                        now,
                        action,
                        workflow,
                        instance.id(),
                        instance.run(),
                        0,
                        caller,
                        reason,
                        outcome,
                        detail));
    }

    // The deed is done by now, so failing the call would tell the caller something untrue.
    private static CompletableFuture<Void> append(OpenStore store, AuditEntry entry) {
        return store.queue().audit().append(entry).exceptionally(error -> {
            LOG.warn("The audit trail of store {} did not take {}: {}", store.name(), entry, Errors.describe(error));
            return null;
        });
    }
}
