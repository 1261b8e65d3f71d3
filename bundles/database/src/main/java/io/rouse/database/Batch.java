package io.rouse.database;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parts of one statement and the rows of its inputs. It holds only the parts that are asked for. */
public final class Batch {
    private final Map<Part, List<@Nullable Object[]>> parts = new HashMap<>();
    private final Instant now;
    private final boolean repeated;

    public Batch(Instant now) {
        this(now, false);
    }

    public Batch(Instant now, boolean repeated) {
        this.now = now;
        this.repeated = repeated;
    }

    public Instant now() {
        return now;
    }

    /** Whether a first try met a key that was there already. Only then is it worth checking each key. */
    public boolean repeated() {
        return repeated;
    }

    /** Includes the part and all that it needs. */
    public void use(Part part) {
        if (!parts.containsKey(part)) {
            parts.put(part, new ArrayList<>());
            part.needs().forEach(this::use);
            if (part == Part.NOW) {
                add(part, now.toEpochMilli());
            }
        }
    }

    public void add(Part input, @Nullable Object... row) {
        use(input);
        rows(input).add(row);
    }

    /** Adds a row of one column, unless the input has it. It is meant for inputs of a few rows. */
    public void addOnce(Part input, Object value) {
        use(input);
        for (@Nullable Object[] row : rows(input)) {
            if (value.equals(row[0])) {
                return;
            }
        }
        add(input, value);
    }

    public List<Part> parts() {
        List<Part> ordered = new ArrayList<>(parts.keySet());
        Collections.sort(ordered);
        return ordered;
    }

    public List<@Nullable Object[]> rows(Part input) {
        return Objects.requireNonNull(parts.get(input));
    }
}
