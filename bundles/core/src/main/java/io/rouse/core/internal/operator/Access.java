package io.rouse.core.internal.operator;

import io.rouse.api.Address;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Instruction;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.client.Homes;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.discovery.KnownStore;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.StoreReport;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.Order;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.WorkflowKey;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call's way to the stores. It lets the call reach only the stores and workflows that its permit names. */
final class Access {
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

    /** The store's instance with this id, if it has one. */
    Optional<Locator.Located> find(OpenStore store, String id) {
        Optional<Locator.Located> found = Locator.Located.read(store, id);
        found.ifPresent(it -> require(store, it.instance().workflow().name()));
        return found;
    }

    /** Where an instance of the workflow would start. */
    Homes.Destination destination(String workflow, @Nullable Integer version, @Nullable String store) {
        require(workflow);
        if (store != null) {
            requireStore(store);
        }
        Homes.Destination to = locator().homes().destination(workflow, version, store);
        require(to.store(), workflow);
        return to;
    }

    /** Changes the stores that know the workflow, all of which the call must reach. It fails after that if one is away. */
    void changeStoresOf(String workflow, Consumer<OpenStore> change) {
        require(workflow);
        List<OpenStore> stores = locator().homes().storesOf(workflow);
        stores.forEach(store -> require(store, workflow));
        stores.forEach(change);
        locator().homes().missed(workflow, stores).ifPresent(store -> {
            throw Errors.unavailable("Store " + store + " is unreachable, so the change to " + workflow
                    + " holds only in the others. Repeat it when that store is back.");
        });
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
                rights.grants().stream()
                        .flatMap(grant -> grant.stores().stream())
                        .filter(granted -> report.replaced() && KnownStore.isEarlier(report.name(), granted))
                        .forEach(names::add);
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

    Trail trail() {
        return new Trail(service, caller);
    }
}
