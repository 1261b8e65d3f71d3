package io.rouse.store.sql.internal;

import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Type;
import io.rouse.database.Values;
import io.rouse.spi.store.Claim;
import io.rouse.spi.store.Claimed;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** What the limits of workflows leave for one claim. Nodes take turns by locking the names' rows in the catalogue. */
final class Allowances {
    private static final long SECOND = 1_000;

    private final Map<String, Allowance> byName = new TreeMap<>();

    private static final class Allowance {
        final Claim limits;
        long toHold = Integer.MAX_VALUE;
        long toClaim = Integer.MAX_VALUE;
        long oldestClaim;

        Allowance(Claim limits) {
            this.limits = limits;
        }
    }

    private Allowances() {}

    static boolean limits(Claim claim) {
        return claim.concurrency() > 0 || claim.rate() > 0;
    }

    boolean cover(String name) {
        return byName.containsKey(name);
    }

    static Allowances lock(Session session, List<Claim> wanted, Supplier<Instant> clock) throws SQLException {
        Allowances allowances = new Allowances();
        wanted.stream()
                .filter(Allowances::limits)
                .forEach(claim -> allowances.byName.put(claim.workflow().name(), new Allowance(claim)));
        for (Allowance allowance : allowances.byName.values()) {
            measure(session, allowance, clock);
        }
        return allowances;
    }

    private static void measure(Session session, Allowance allowance, Supplier<Instant> clock) throws SQLException {
        Claim limits = allowance.limits;
        String name = limits.workflow().name();
        List<Integer> versions = session.query(
                "select id from rouse_workflow where name = ? order by id {forUpdate}", Row::integer, name);
        if (limits.concurrency() > 0) {
            allowance.toHold = limits.concurrency() - session.number("""
                    select count(*) from rouse_node n {join rouse_instance | i | i.holder = n.id}
                    where (i.workflow + 0 in (select value from {list} v)) is true""", new Values(Type.INT, versions));
        }
        if (limits.rate() > 0) {
            long now = clock.get().toEpochMilli();
            session.update("delete from rouse_recent_claim where workflow = ? and at <= ?", name, now - SECOND);
            long[] recent = session.query(
                            "select coalesce(sum(instances), 0), coalesce(min(at), ?) from rouse_recent_claim where workflow = ?",
                            row -> new long[] {row.number(), row.number()},
                            now,
                            name)
                    .get(0);
            allowance.toClaim = limits.rate() - recent[0];
            allowance.oldestClaim = recent[1];
        }
    }

    /** Cuts the rooms of limited workflows, by id, to their shares. The versions with the longest due instances win. */
    void shareOut(Session session, Map<Integer, Integer> rooms, Instant now) throws SQLException {
        record Candidate(int workflow, String name, long due) {}
        List<Candidate> candidates = new ArrayList<>();
        Map<String, Long> left = new HashMap<>();
        for (Map.Entry<Integer, Integer> room : rooms.entrySet()) {
            String name = session.workflow(room.getKey()).name();
            Allowance allowance = byName.get(name);
            if (allowance != null) {
                long allowed = Math.max(0, Math.min(allowance.toHold, allowance.toClaim));
                left.put(name, allowed);
                candidates.addAll(session.query(
                        "select due from rouse_instance where claimable = ? and due <= ? order by due limit ?",
                        row -> new Candidate(room.getKey(), name, row.number()),
                        room.getKey(),
                        now.toEpochMilli(),
                        Math.min(allowed, room.getValue())));
                room.setValue(0);
            }
        }
        candidates.sort(Comparator.comparingLong(Candidate::due));
        for (Candidate candidate : candidates) {
            if (left.merge(candidate.name(), -1L, Long::sum) >= 0) {
                rooms.merge(candidate.workflow(), 1, Integer::sum);
            }
        }
    }

    void spend(Session session, List<Claimed> claimed, Instant now) throws SQLException {
        for (Allowance allowance : byName.values()) {
            String name = allowance.limits.workflow().name();
            long count = claimed.stream()
                    .filter(each -> each.instance().workflow().name().equals(name))
                    .count();
            allowance.toHold -= count;
            allowance.toClaim -= count;
            if (count > 0 && allowance.limits.rate() > 0) {
                session.update(
                        "insert into rouse_recent_claim (workflow, at, instances) values (?, ?, ?)",
                        name,
                        now.toEpochMilli(),
                        count);
            }
        }
    }

    /** When an instance that is due at this time can be claimed; empty while the concurrency limit holds it back. */
    Optional<Instant> earliest(String name, Instant due) {
        Allowance allowance = byName.get(name);
        if (allowance == null) {
            return Optional.of(due);
        }
        if (allowance.toHold <= 0) {
            return Optional.empty();
        }
        Instant refilled = Instant.ofEpochMilli(allowance.oldestClaim + SECOND);
        return Optional.of(allowance.toClaim <= 0 && refilled.isAfter(due) ? refilled : due);
    }
}
