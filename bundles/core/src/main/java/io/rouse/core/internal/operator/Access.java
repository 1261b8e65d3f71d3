package io.rouse.core.internal.operator;

import io.rouse.api.Address;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Outcome;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.StoreReport;
import io.rouse.core.internal.support.AuditLog;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.Order;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.WorkflowKey;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One call's way to the stores. It lets the call reach only the stores and workflows that its permit names. */
final class Access {
    private static final Logger LOG = LoggerFactory.getLogger(Access.class);

    private final ManagementService service;
    private final Caller caller;
    private final Permit permit;
    private final Function<WorkflowKey, Optional<String>> whyAbsent;

    Access(ManagementService service, Caller caller, Permit permit, Function<WorkflowKey, Optional<String>> whyAbsent) {
        this.service = service;
        this.caller = caller;
        this.permit = permit;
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
        String defined = name == null ? StoreDefinition.DEFAULT : storeName(name);
        requireStore(defined);
        return service.stores().named(defined);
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
        return rightsIn(permit.rights(), StoreDefinition.DEFAULT).isEmpty()
                ? Span.whatAnswers(reports())
                : Span.all(store(null), reports());
    }

    List<StoreReport> reports() {
        return service.stores().reports().stream()
                .filter(report -> !rightsIn(permit.rights(), report.name()).isEmpty())
                .toList();
    }

    Locator.Located locate(String id, @Nullable String store) {
        return locate(new Address.Id(id, store));
    }

    Locator.Located locate(Address typed) {
        Address address = typed;
        if (typed instanceof Address.Key key) {
            require(key.workflow());
        } else if (typed instanceof Address.Id byId && byId.store() != null) {
            String store = storeName(byId.store());
            requireStore(store);
            address = Address.id(byId.id(), store);
        }
        Locator.Located found = locator().locate(address);
        require(found.store(), found.instance().workflow().name());
        return found;
    }

    /** Where an instance of the workflow would start. */
    Locator.Destination destination(String workflow, @Nullable Integer version, @Nullable String store) {
        require(workflow);
        if (store != null) {
            requireStore(store);
        }
        Locator.Destination to = locator().destination(workflow, version, store);
        require(to.store(), workflow);
        return to;
    }

    /** The stores that know the workflow, all of which the call must reach. */
    List<OpenStore> storesOf(String workflow) {
        require(workflow);
        List<OpenStore> stores = locator().storesOf(workflow);
        stores.forEach(store -> require(store, workflow));
        return stores;
    }

    /** The grants that admitted this call. */
    Rights rights() {
        return permit.rights();
    }

    Rights rightsIn(OpenStore store) {
        return rightsIn(permit.rights(), store.name());
    }

    boolean showsPayloads(OpenStore store, String workflow) {
        return rightsIn(permit.payloads(), store.name()).covers(workflow);
    }

    /** Refuses a workflow that the call reaches in no store. */
    void require(String workflow) {
        if (!rights().covers(workflow)) {
            throw permit.denial().of(null, null, " for that workflow");
        }
    }

    /** A null workflow stands for all of the store's. The error names neither, since the caller may not know them. */
    void require(OpenStore store, @Nullable String workflow) {
        if (!rightsIn(store).covers(workflow)) {
            String where = workflow == null ? " for that whole store" : " for that workflow in that store";
            throw permit.denial().of(store, workflow, where);
        }
    }

    /** Refuses the instance with this id, if there is one and the call does not reach it. */
    void requireInstance(OpenStore store, String id) {
        if (!rightsIn(store).coversAllWorkflows()) {
            store.store()
                    .queries()
                    .find(id)
                    .ifPresent(instance -> require(store, instance.workflow().name()));
        }
    }

    private void requireStore(String name) {
        if (rightsIn(permit.rights(), name).isEmpty()) {
            throw permit.denial().of(null, null, " in the store " + name);
        }
    }

    /** A grant holds under each name of a store, and for a store that one of that name has replaced. */
    private Rights rightsIn(Rights rights, String store) {
        if (rights.isUnlimited()) {
            return rights;
        }
        Set<String> names = new HashSet<>(List.of(store));
        for (StoreReport report : service.stores().reports()) {
            if (report.names().contains(store)) {
                names.addAll(report.names());
                OpenStore open = report.open();
                if (open != null && open.isReplaced()) {
                    names.add(report.name().replaceFirst("\\.old-[^.]*$", ""));
                }
            }
        }
        return rights.in(names);
    }

    // A hint at a near miss could name what the caller may not see.
    private Locator locator() {
        return rights().isUnlimited() ? service.locator() : service.locator().withoutHints();
    }

    Obstacles obstacles(OpenStore store) {
        return new Obstacles(store, node().id(), whyAbsent);
    }

    Order order(Instruction instruction) {
        return new Order(instruction.kind(), instruction.force(), caller, Typed.reason(instruction.reason()));
    }

    /** Notes in the audit trail something that was done to no single instance. */
    void audit(OpenStore store, String action, @Nullable String workflow, @Nullable String reason, String detail) {
        await(note(store, action, workflow, null, null, reason, Outcome.DONE, detail));
    }

    /** Notes something that was done to this node, in the first store that answers. */
    void auditForNode(String action, String detail) {
        service.stores().open().stream()
                .filter(OpenStore::isReachable)
                .findFirst()
                .ifPresent(store -> audit(store, action, null, null, detail));
    }

    /**
     * Notes a start or a signal. It names no run, because a history has these from the instance itself. The entry joins
     * the store's next commit, and the caller does not wait for that.
     */
    void auditMessage(OpenStore store, String action, String workflow, String id, @Nullable String detail) {
        var unused = note(store, action, workflow, id, null, null, Outcome.DONE, detail);
    }

    CompletableFuture<Void> audit(
            OpenStore store,
            String action,
            Instance instance,
            @Nullable String reason,
            Outcome outcome,
            String detail) {
        return note(store, action, instance.workflow().name(), instance.id(), instance.run(), reason, outcome, detail);
    }

    private CompletableFuture<Void> note(
            OpenStore store,
            String action,
            @Nullable String workflow,
            @Nullable String id,
            @Nullable UUID run,
            @Nullable String reason,
            Outcome outcome,
            @Nullable String detail) {
        Instant now = store.store().now();
        return append(
                node(),
                store,
                new AuditEntry(RunKeys.next(now), now, action, workflow, id, run, 0, caller, reason, outcome, detail));
    }

    // The deed is done by now, so failing the call would tell the caller something untrue.
    static CompletableFuture<Void> append(Node node, OpenStore store, AuditEntry entry) {
        if (node.settings().auditLog()) {
            AuditLog.write(store.name(), entry);
        }
        return store.queue().audit().append(entry).exceptionally(error -> {
            LOG.warn("The audit trail of store {} did not take {}: {}", store.name(), entry, Errors.describe(error));
            return null;
        });
    }
}
