package io.rouse.store.memory.internal;

import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Documents;
import io.rouse.spi.store.Leases;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArraySet;

/** All the data of one store. It is reached only through {@link Access}, which holds its lock. */
final class Tables {
    final UUID id = UUID.randomUUID();
    final String location;
    final Rows rows = new Rows();
    final Commands commands = new Commands(rows);
    final Map<UUID, Leases.Node> nodes = new LinkedHashMap<>();
    final Map<WorkflowKey, Catalogue.Listing> catalogue = new LinkedHashMap<>();
    final Map<String, NavigableMap<String, Documents.Document>> documents = new HashMap<>();
    final NavigableMap<UUID, AuditEntry> audit = new TreeMap<>(RunKeys.ORDER);
    /** By workflow name, the times of the last second's claims, where a rate limits them. */
    final Map<String, Deque<Instant>> recentClaims = new HashMap<>();

    final Set<Access> open = new CopyOnWriteArraySet<>();

    private final InstantSource clock;

    Tables(String location, InstantSource clock) {
        this.location = location;
        this.clock = clock;
    }

    Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
