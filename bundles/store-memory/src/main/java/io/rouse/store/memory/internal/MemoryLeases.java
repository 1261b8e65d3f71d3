package io.rouse.store.memory.internal;

import io.rouse.spi.instance.State;
import io.rouse.spi.store.Leases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

record MemoryLeases(Access access) implements Leases {
    @Override
    public void join(UUID node, Duration period, String description) {
        access.run(transaction -> {
            end(transaction, node);
            transaction.tables.nodes.put(
                    node, new Node(node, description, transaction.now, transaction.now.plus(period)));
        });
    }

    @Override
    public Renewal renew(UUID node, Duration period) {
        return access.call(transaction -> {
            Map<UUID, Node> nodes = transaction.tables.nodes;
            nodes.computeIfPresent(
                    node, (id, old) -> new Node(id, old.description(), old.joined(), transaction.now.plus(period)));
            List<UUID> expired = nodes.keySet().stream()
                    .filter(other -> !other.equals(node) && isExpired(transaction, other))
                    .toList();
            return new Renewal(nodes.containsKey(node), expired);
        });
    }

    @Override
    public void describe(UUID node, String description) {
        access.run(transaction -> transaction.tables.nodes.computeIfPresent(
                node, (id, old) -> new Node(id, description, old.joined(), old.expires())));
    }

    @Override
    public boolean revoke(UUID node) {
        return access.call(transaction -> {
            boolean expired = isExpired(transaction, node);
            if (expired) {
                end(transaction, node);
            }
            return expired;
        });
    }

    @Override
    public void leave(UUID node) {
        access.run(transaction -> end(transaction, node));
    }

    @Override
    public List<Node> nodes() {
        return access.call(transaction -> List.copyOf(transaction.tables.nodes.values()));
    }

    private static boolean isExpired(Transaction transaction, UUID node) {
        Node lease = transaction.tables.nodes.get(node);
        return lease != null && !lease.expires().isAfter(transaction.now);
    }

    private static void end(Transaction transaction, UUID node) {
        transaction.tables.nodes.remove(node);
        for (Row row : transaction.tables.rows.heldBy(node)) {
            State abandoned = row.instance.state().abandoned(transaction.now);
            transaction.store(row, row.instance.with(abandoned, null, transaction.now));
        }
    }
}
