package io.rouse.store.memory.internal;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.InstanceWriter.Created;
import io.rouse.spi.store.InstanceWriter.Sent;
import io.rouse.spi.store.Update;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/** Creates, signals and updates instances within one transaction. */
final class Writes {
    private final Transaction transaction;
    private final Rows rows;
    private final Instant now;

    Writes(Transaction transaction) {
        this.transaction = transaction;
        this.rows = transaction.tables.rows;
        this.now = transaction.now;
    }

    Created create(Snapshot snapshot) {
        Instance instance = snapshot.instance();
        requireListed(instance.workflow());
        Optional<Row> namesake = rows.withId(instance.id());
        if (namesake.isPresent()) {
            return namesake.get().instance.run().equals(instance.run()) ? Created.CREATED : Created.EXISTS;
        }
        if (rows.withRun(instance.run()).isPresent()) {
            return Created.EXISTS;
        }
        if (instance.holder() != null && !transaction.tables.nodes.containsKey(instance.holder())) {
            return Created.FENCED;
        }
        rows.add(new Row(snapshot));
        transaction.announceIfClaimable(instance);
        return Created.CREATED;
    }

    Sent send(String id, Message.Draft signal) {
        return rows.withId(id)
                .map(row -> new Sent(deliver(row, signal), row.instance.run()))
                .orElse(new Sent(Sent.Result.MISSING, null));
    }

    /** The end of a lease raises the fence of all that it held, so the fence also refuses a revoked holder. */
    OptionalLong update(Update update) {
        Instance seen = update.seen();
        Row row = rows.withRun(seen.run()).orElse(null);
        if (row == null
                || row.instance.fence() != seen.fence()
                || !Objects.equals(row.instance.holder(), seen.holder())) {
            return OptionalLong.empty();
        }
        update.effects()
                .children()
                .forEach(child -> requireListed(child.instance().workflow()));
        if (update.transition() instanceof Update.Release release) {
            requireListed(new WorkflowKey(row.instance.workflow().name(), release.version()));
        }

        row.append(update.entries());
        apply(row, update.effects());
        if (update.transition() instanceof Update.Keep keep) {
            write(row, row.instance.with(keep.state(), row.instance.holder(), now));
        } else if (update.transition() instanceof Update.Release release) {
            release(row, release, update);
        } else if (update.transition() instanceof Update.Delete) {
            rows.remove(row);
            transaction.settled(seen.run());
            transaction.freedCommands |= transaction.tables.commands.hasPending(seen.run());
        }
        return OptionalLong.of(row.instance.signals());
    }

    private Sent.Result deliver(Row row, Message.Draft signal) {
        Instance old = row.instance;
        if (row.mailbox.withKey(signal.key()).isPresent()) {
            return Sent.Result.REPEATED;
        }
        if (old.state().status().isFinished()) {
            return Sent.Result.FINISHED;
        }
        long number = old.signals() + 1;
        row.mailbox.add(signal.stored(number, now));
        State state = old.holder() == null ? old.state().woken(now) : old.state();
        Instant updated = state.equals(old.state()) ? old.updated() : now;
        transaction.store(
                row,
                new Instance(
                        old.run(),
                        old.id(),
                        old.workflow(),
                        state,
                        old.holder(),
                        old.fence(),
                        number,
                        old.parent(),
                        old.created(),
                        updated));
        return Sent.Result.ACCEPTED;
    }

    private void apply(Row row, Update.Effects effects) {
        effects.attributes().forEach((name, value) -> row.attributes.compute(name, (same, old) -> value.orElse(null)));
        effects.answers().forEach(row.mailbox::answer);
        if (!effects.answers().isEmpty()) {
            transaction.settled(row.instance.run());
        }
        // The cascade comes first, because it must spare the children of this very update.
        if (effects.cascade() != null) {
            cascade(row.instance.run(), effects.cascade());
        }
        effects.children().forEach(this::create);
        for (Update.Outgoing outgoing : effects.signals()) {
            rows.withRun(outgoing.run()).ifPresent(target -> deliver(target, outgoing.signal()));
        }
    }

    private void cascade(UUID parent, Order order) {
        for (Row row : rows.childrenOf(parent)) {
            Instance child = row.instance;
            if (child.parent() != null
                    && child.parent().attached()
                    && !child.state().status().isFinished()) {
                transaction.tables.commands.enqueue(transaction, child, order, null);
            }
        }
    }

    private void release(Row row, Update.Release release, Update update) {
        Update.Restart restart = release.restart();
        if (restart != null) {
            row.input = restart.input();
            row.journal.clear();
            row.append(update.entries());
            row.mailbox.retire(restart.taken(), now);
        }
        row.result = release.result();
        Instance old = row.instance;
        boolean missedSignal = old.signals() > update.seen().signals();
        State state = missedSignal && !release.state().status().isFinished()
                ? release.state().woken(now)
                : release.state();
        WorkflowKey workflow = new WorkflowKey(old.workflow().name(), release.version());
        write(
                row,
                new Instance(
                        old.run(),
                        old.id(),
                        workflow,
                        state,
                        null,
                        old.fence() + 1,
                        old.signals(),
                        old.parent(),
                        old.created(),
                        now));
    }

    private void write(Row row, Instance next) {
        transaction.store(row, next);
        Status status = next.state().status();
        if (status.isFinished() || status == Status.SUSPENDED) {
            transaction.settled(next.run());
        }
    }

    private void requireListed(WorkflowKey workflow) {
        if (!transaction.tables.catalogue.containsKey(workflow)) {
            throw new RouseException(
                    RouseException.Kind.NOT_FOUND,
                    "Workflow " + workflow + " is not in the catalogue of " + transaction.tables.location + ".");
        }
    }
}
