package io.rouse.spi.payload;

import io.rouse.api.RouseException;
import io.rouse.spi.runtime.Settings;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The limits on what users store. Past one, a call is refused with a {@link RouseException} that names it. */
public record Limits(int payloadBytes, int nesting, int journalEntries, int nameLength) {
    public static final Limits DEFAULTS = new Limits(8 << 20, 200, 250_000, 255);
    /** The latest time that a timer can be set for. */
    public static final Instant END_OF_TIME = Instant.parse("9999-12-31T00:00:00Z");

    public static Limits of(Settings settings) {
        return new Limits(
                settings.bytes("limit.payload", DEFAULTS.payloadBytes),
                settings.positive("limit.nesting", DEFAULTS.nesting),
                settings.positive("limit.journal", DEFAULTS.journalEntries),
                settings.positive("limit.name", DEFAULTS.nameLength));
    }

    /**
     * Checks an id, name, key or attribute value, and returns it.
     *
     * @param what begins the error, such as "An instance id"
     */
    public String name(String what, @Nullable String name) {
        if (name == null || name.isBlank()) {
            throw invalid(what + " must not be empty.");
        }
        if (name.length() > nameLength) {
            throw invalid(
                    what + " has " + name.length() + " characters; the limit is " + nameLength + " (limit.name).");
        }
        for (int i = 0; i < name.length(); ) {
            int character = name.codePointAt(i);
            if (Character.isISOControl(character) || Character.getType(character) == Character.SURROGATE) {
                throw invalid(what + " must be printable text, but has the character U+%04X.".formatted(character));
            }
            i += Character.charCount(character);
        }
        return name;
    }

    public String signalName(@Nullable String name) {
        String checked = name("A signal's name", name);
        if (checked.startsWith(Payloads.RESERVED)) {
            throw invalid(
                    "A signal's name must not begin with " + Payloads.RESERVED + ", which Rouse keeps for itself.");
        }
        return checked;
    }

    /** Makes free text, such as an error's message, fit for any store: PostgreSQL takes no NUL. */
    public static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    /** Keeps free text from forging lines or terminal escapes in a log. */
    public static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\u2028\\u2029]", " ");
    }

    private static RouseException invalid(String message) {
        return new RouseException(RouseException.Kind.INVALID, message);
    }
}
