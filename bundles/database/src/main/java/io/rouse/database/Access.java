package io.rouse.database;

import java.time.Duration;

/** What a piece of work needs of its connection. */
public enum Access {
    /** An operator's reads, which may be slow, so only a few run at once. */
    QUERY,
    /** Reads by key. */
    PROBE,
    /** Reads by key that all see the same moment. */
    SNAPSHOT,
    /** Writes in one statement, so that no lock is held while the database waits for this node. */
    STATEMENT,
    TRANSACTION,
    /** As {@link #PROBE}, on a connection kept for leases. It fails sooner. */
    LEASE_PROBE,
    /** As {@link #STATEMENT}, on a connection kept for leases. It fails sooner, and SQLite does not flush it. */
    LEASE_STATEMENT,
    /** As {@link #TRANSACTION}, on a connection kept for leases. */
    LEASE_TRANSACTION;

    public boolean writes() {
        return this == STATEMENT || this == TRANSACTION || this == LEASE_STATEMENT || this == LEASE_TRANSACTION;
    }

    /** How long it may wait for locks. */
    public Duration patience() {
        return Duration.ofSeconds(this == LEASE_PROBE || this == LEASE_STATEMENT ? 2 : 10);
    }
}
