package io.rouse.host.internal.journal;

import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import java.util.Set;

/** The kinds of call that take a position, and the entries that each may leave there. */
public enum Call {
    STEP("step", Kind.STEP, Kind.ATTEMPT_FAILED, Kind.STEP_FAILED, Kind.WAITING),
    TIMER("a timer", Kind.TIMER, Kind.WAITING),
    SIGNAL("signal", Kind.SIGNAL, Kind.WAITING),
    TIMED_SIGNAL("a timed wait for signal", Kind.TIMER, Kind.SIGNAL, Kind.FIRST, Kind.WAITING),
    CHILD("child", Kind.CHILD, Kind.SIGNAL),
    GET("a wait for a task", Kind.WAITING),
    FIRST("the first of several tasks", Kind.FIRST, Kind.WAITING),
    VALUE("a recorded", Kind.VALUE),
    COMPENSATION("the start of compensation", Kind.COMPENSATING);

    private final String words;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Kind> kinds;

    Call(String words, Kind... kinds) {
        this.words = words;
        this.kinds = Set.of(kinds);
    }

    /** Whether this call, under this name, could have left the entry. */
    public boolean explains(Entry entry, String name) {
        return entry.kind() == Kind.CANCELED
                || (kinds.contains(entry.kind()) && entry.name().equals(name));
    }

    public String describe(String name) {
        return name.isEmpty() ? words : words + " \"" + name + "\"";
    }

    /** The call that left an entry, in words. */
    public static String describe(Entry entry) {
        Call call = switch (entry.kind()) {
            case TIMER -> entry.name().isEmpty() ? TIMER : TIMED_SIGNAL;
            case WAITING -> entry.name().isEmpty() ? GET : SIGNAL;
            case SIGNAL -> SIGNAL;
            case CHILD -> CHILD;
            case FIRST -> FIRST;
            case VALUE -> VALUE;
            case COMPENSATING -> COMPENSATION;
            case CANCELED -> GET;
            default -> STEP;
        };
        return call.describe(entry.name());
    }
}
