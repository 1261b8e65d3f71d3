package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Spelling;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.payload.Payloads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides from which position of its journal an instance is retried. It is a pure function. */
final class Rewind {
    private static final Set<Kind> OF_STEPS = EnumSet.of(Kind.STEP, Kind.ATTEMPT_FAILED, Kind.STEP_FAILED);

    private final Instance instance;
    /** The entries that no earlier retry voided, oldest first. */
    private final List<Entry> valid = new ArrayList<>();

    private Rewind(Snapshot snapshot) {
        instance = snapshot.instance();
        long voidFrom = Long.MAX_VALUE;
        for (int i = snapshot.journal().size() - 1; i >= 0; i--) {
            Entry entry = snapshot.journal().get(i);
            if (entry.kind() == Kind.REWOUND) {
                voidFrom = Math.min(voidFrom, entry.position());
            } else if (entry.position() < voidFrom || entry.kind() == Kind.CONTINUED) {
                valid.add(entry);
            }
        }
        Collections.reverse(valid);
    }

    /** Throws {@link RouseException} if the step is unknown or ambiguous, or a retry from it would not be safe. */
    static long position(Snapshot snapshot, @Nullable String step) {
        Rewind rewind = new Rewind(snapshot);
        long position = step == null ? rewind.failedStep().orElse(rewind.end()) : rewind.named(step);
        rewind.checkCompensation(position);
        return position;
    }

    /**
     * The step whose failure ended the instance. One that only ran out of attempts is not voided: its next attempt must
     * keep the idempotency key, since an attempt that timed out may have had its effect.
     */
    private Optional<Long> failedStep() {
        if (instance.state().status() != Status.FAILED) {
            return Optional.empty();
        }
        long compensation = compensation().map(Entry::position).orElse(Long.MAX_VALUE);
        List<Entry> steps =
                steps().filter(entry -> entry.position() < compensation).toList();
        String reason = String.valueOf(instance.state().reason());
        return steps.stream()
                .filter(entry -> entry.kind() == Kind.STEP_FAILED)
                .filter(entry -> entry.number() == steps.get(steps.size() - 1).number()
                        || reason.contains("\"" + entry.name() + "\""))
                .reduce((earlier, later) -> later)
                .map(Entry::position);
    }

    private long named(String step) {
        List<Long> positions = steps().filter(entry -> entry.name().equals(step))
                .map(Entry::position)
                .distinct()
                .toList();
        if (positions.size() > 1) {
            throw Errors.conflict("Instance " + instance.id() + " ran the step \"" + step + "\" " + positions.size()
                    + " times, first at position " + positions.get(0) + " and last at "
                    + positions.get(positions.size() - 1) + ". Give the position to retry from.");
        }
        if (positions.size() == 1) {
            return positions.get(0);
        }
        if (!step.strip().matches("\\d{1,18}")) {
            throw Errors.notFound(Spelling.unknown(
                    "recorded step", step, steps().map(Entry::name).distinct().toList()));
        }
        long position = Long.parseLong(step.strip());
        if (position < beginning() || position > end()) {
            throw Errors.invalid("Instance " + instance.id() + " has no position " + position + ". Give one from "
                    + beginning() + " to " + end() + ".");
        }
        return position;
    }

    private void checkCompensation(long position) {
        long safe = compensation()
                .map(entry -> Payloads.INTERNAL.read(entry.data(), Long.class))
                .orElse(position);
        if (position > safe) {
            String name = steps().filter(entry -> entry.position() == safe)
                    .findFirst()
                    .map(entry -> " (step \"" + entry.name() + "\")")
                    .orElse("");
            throw Errors.conflict("Instance " + instance.id() + " has run compensations, so a retry from position "
                    + position + " would count on work that is undone. Retry it from position " + safe + name
                    + " or earlier" + (instance.state().status() == Status.FAILED ? "." : ", or resume it."));
        }
    }

    private Optional<Entry> compensation() {
        return valid.stream().filter(entry -> entry.kind() == Kind.COMPENSATING).findFirst();
    }

    private Stream<Entry> steps() {
        return valid.stream().filter(entry -> OF_STEPS.contains(entry.kind()));
    }

    private long beginning() {
        return after(valid.stream().filter(entry -> entry.kind() == Kind.CONTINUED));
    }

    private long end() {
        return after(valid.stream());
    }

    private static long after(Stream<Entry> entries) {
        return entries.mapToLong(Entry::position).max().orElse(0) + 1;
    }
}
