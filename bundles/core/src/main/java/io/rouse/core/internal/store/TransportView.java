package io.rouse.core.internal.store;

import io.rouse.core.internal.node.Node;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.transport.NodeView;
import java.util.Optional;
import java.util.UUID;

/** This node's applications and stores, as transports see them. */
record TransportView(Node node, Directory directory) implements NodeView {
    @Override
    public Optional<ApplicationDefinition> application(String name) {
        return Optional.ofNullable(node.applications().get(name));
    }

    @Override
    public Optional<UUID> home(String application) {
        return directory
                .routes()
                .home(application)
                .map(slot -> slot.server().standing().open())
                .map(OpenStore::id);
    }

    @Override
    public Optional<StoreDefinition> store(UUID id) {
        return directory.slots().stream()
                .filter(slot -> slot.standing().open() != null
                        && slot.identity().filter(it -> it.id().equals(id)).isPresent())
                .findFirst()
                .map(TransportView::connection);
    }

    @Override
    public boolean isDraining() {
        return node.isDraining();
    }

    // Without its retention, which only this node can settle between the definitions of one database.
    private static StoreDefinition connection(StoreSlot slot) {
        return new StoreDefinition(
                slot.name(),
                slot.target().url(),
                slot.target().properties(),
                slot.target().dataSource(),
                "its node");
    }
}
