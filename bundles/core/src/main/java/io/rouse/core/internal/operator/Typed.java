package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Spelling;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.payload.Limits;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Checks small things that users type. */
final class Typed {
    /** What users call the application of the workflows that name none. */
    static final String NO_APPLICATION = "default";

    private static final int LONGEST_REASON = 2000;

    private Typed() {}

    static @Nullable String reason(@Nullable String text) {
        if (text != null && text.length() > LONGEST_REASON) {
            throw Errors.invalid(
                    "The reason has " + text.length() + " characters; the limit is " + LONGEST_REASON + ".");
        }
        return text == null || text.isBlank() ? null : Limits.storable(text.strip());
    }

    /** As {@link Spelling#choose}, for things that come and go. */
    static String existing(String what, String typed, Collection<String> names) {
        try {
            return Spelling.choose(what, typed, names);
        } catch (RouseException e) {
            throw Errors.notFound(Errors.describe(e));
        }
    }

    static String application(String name) {
        return name.isEmpty() ? NO_APPLICATION : name;
    }

    /** The store's time, in the zone that times with no offset are read in. */
    static ZonedDateTime now(OpenStore store) {
        return store.store().now().atZone(ZoneId.systemDefault());
    }

    /** A time that every store can compare with. */
    static Instant bounded(Instant time) {
        return time.isBefore(Instant.EPOCH)
                ? Instant.EPOCH
                : time.isAfter(Limits.END_OF_TIME) ? Limits.END_OF_TIME : time;
    }

    /** Such as "1 instance" or "2 instances". */
    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
