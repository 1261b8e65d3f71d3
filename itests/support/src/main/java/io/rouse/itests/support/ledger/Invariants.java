package io.rouse.itests.support.ledger;

import io.rouse.api.Status;
import io.rouse.itests.support.ledger.Evidence.Acknowledged;
import io.rouse.itests.support.ledger.Evidence.Audited;
import io.rouse.itests.support.ledger.Evidence.Execution;
import io.rouse.itests.support.ledger.Evidence.Result;
import io.rouse.itests.support.ledger.Evidence.Stored;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What Rouse promises whatever goes wrong. The simulation and the chaos run are both judged by it. */
public final class Invariants {
    private final Evidence evidence;
    private final Stored stored;
    private final List<String> broken = new ArrayList<>();

    private Invariants(Evidence evidence, Stored stored) {
        this.evidence = evidence;
        this.stored = stored;
    }

    /** A sentence for each broken promise. */
    public static List<String> check(Evidence evidence) {
        Stored stored = evidence.stored();
        if (stored == null) {
            return List.of(evidence.id() + ": lost: its start was acknowledged, but it is not in the store");
        }
        Invariants check = new Invariants(evidence, stored);
        check.everythingFinishes();
        check.noSignalIsLost();
        check.eachResultIsRecordedOnce();
        check.noFencedOwnerWrites();
        check.noTimerIsEarly();
        check.commandsApplyOnceInOrder();
        check.commandsTakeEffect();
        return check.broken;
    }

    private void everythingFinishes() {
        require(stored.status().isFinished(), "unfinished: it is " + stored.status());
        boolean mayEndEarly = evidence.plan() == null
                || stored.trail().stream()
                        .anyMatch(command -> List.of("cancel", "terminate").contains(command.action()));
        require(
                !stored.status().isFinished() || stored.status() == Status.COMPLETED || mayEndEarly,
                "ended unasked: it is " + stored.status());
    }

    private void noSignalIsLost() {
        List<Integer> taken = stored.result();
        LedgerWorkflow.Plan plan = evidence.plan();
        if (taken != null && plan != null) {
            boolean inOrder =
                    taken.equals(IntStream.range(0, plan.signals()).boxed().toList());
            require(
                    inOrder && taken.containsAll(evidence.signals()),
                    "lost: it took the signals " + taken + " of " + evidence.signals());
            require(
                    stored.results().size() == 2 + plan.parallel() + plan.signals(),
                    "lost: it recorded " + stored.results());
        }
    }

    private void eachResultIsRecordedOnce() {
        Set<String> steps = new HashSet<>();
        for (Result result : stored.results()) {
            require(steps.add(result.step()), "recorded twice: " + result.step());
            require(executions(result.step()).findAny().isPresent(), "recorded but never run: " + result.step());
            require(
                    executions(result.step()).map(Execution::key).distinct().count() <= 1,
                    "two keys for " + result.step());
        }
    }

    /** A body goes on only with results that the store accepted, and it accepts one for each step. */
    private void noFencedOwnerWrites() {
        Set<String> recorded = stored.results().stream().map(Result::token).collect(Collectors.toSet());
        for (Execution execution : evidence.executions()) {
            require(
                    recorded.containsAll(execution.saw()),
                    "fenced write: " + execution.step() + " ran on a result that the journal does not have");
        }
    }

    private void noTimerIsEarly() {
        LedgerWorkflow.Plan plan = evidence.plan();
        long sleep = plan == null ? 0 : plan.sleepMillis();
        for (Execution charge : executions(LedgerWorkflow.CHARGE).toList()) {
            executions(LedgerWorkflow.WAKE)
                    .filter(wake -> wake.saw().contains(charge.token()))
                    .forEach(wake -> require(wake.began() - charge.began() >= sleep, "early timer: " + wake));
        }
    }

    private void commandsApplyOnceInOrder() {
        List<Long> numbers = stored.trail().stream().map(Audited::number).toList();
        require(
                numbers.stream().distinct().count() == numbers.size(),
                "a command was applied twice: " + stored.trail());
        Iterator<String> trail = stored.trail().stream()
                .sorted(Comparator.comparingLong(Audited::number))
                .map(Audited::action)
                .iterator();
        for (Acknowledged command : evidence.commands()) {
            boolean found = false;
            while (!found && trail.hasNext()) {
                found = trail.next().equals(command.action());
            }
            require(found, "lost or out of order: " + command + " in " + stored.trail());
        }
    }

    private void commandsTakeEffect() {
        List<Acknowledged> commands = evidence.commands();
        for (int i = 0; i < commands.size(); i++) {
            Acknowledged command = commands.get(i);
            if (command.action().equals("terminate")) {
                require(stored.status() == Status.TERMINATED, "terminate had no effect: it is " + stored.status());
                require(
                        recordedBetween(command.answered(), Long.MAX_VALUE) == 0,
                        "a step was recorded after terminate");
            } else if (command.action().equals("suspend") && i + 1 < commands.size()) {
                LedgerWorkflow.Plan plan = evidence.plan();
                int running = plan == null ? 1 : Math.max(1, plan.parallel());
                require(
                        recordedBetween(command.answered(), commands.get(i + 1).sent()) <= running,
                        "it ran while suspended");
            }
        }
        if (stored.status() == Status.CANCELED
                && executions(LedgerWorkflow.CHARGE).findAny().isPresent()) {
            require(isRecorded(LedgerWorkflow.REFUND), "canceled, charged and not refunded");
        }
    }

    private long recordedBetween(long from, long to) {
        return stored.results().stream()
                .filter(result -> result.recorded() > from && result.recorded() < to)
                .count();
    }

    private boolean isRecorded(String step) {
        return stored.results().stream().anyMatch(result -> result.step().equals(step));
    }

    private Stream<Execution> executions(String step) {
        return evidence.executions().stream()
                .filter(execution -> execution.step().equals(step));
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            broken.add(evidence.id() + ": " + otherwise);
        }
    }
}
