package io.rouse.spi.runtime;

import io.rouse.api.Durations;
import io.rouse.api.RouseException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the node's settings: in Karaf, {@code etc/io.rouse.cfg}. A bad value throws, naming its key. */
public record Settings(Map<String, ?> values) {
    public static final String PID = "io.rouse";
    public static final Settings DEFAULTS = new Settings(Map.of());

    private static final Pattern SIZE = Pattern.compile("(\\d{1,10})\\s*([km]?)i?b?");

    public Duration duration(String key, Duration otherwise) {
        return read(key, otherwise, Durations::parse);
    }

    public int positive(String key, int otherwise) {
        return read(key, otherwise, text -> atLeastOne(Integer.parseInt(text.replace("_", ""))));
    }

    public boolean flag(String key, boolean otherwise) {
        return read(key, otherwise, text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("Give true or false.");
        });
    }

    /** A size such as {@code 512 KB} or {@code 8MB}, in units of 1,024. */
    public int bytes(String key, int otherwise) {
        return read(key, otherwise, text -> {
            Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
            if (!size.matches()) {
                throw new IllegalArgumentException("Give a size such as 512KB or 8MB.");
            }
            int shift = size.group(2).isEmpty() ? 0 : size.group(2).equals("k") ? 10 : 20;
            return atLeastOne(Math.toIntExact(Long.parseLong(size.group(1)) << shift));
        });
    }

    public <T> T read(String key, T otherwise, Function<String, T> parser) {
        Object value = values.get(key);
        if (value == null || value.toString().isBlank()) {
            return otherwise;
        }
        try {
            return parser.apply(value.toString().strip());
        } catch (RouseException | IllegalArgumentException | ArithmeticException e) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    "Setting " + key + " cannot be \"" + value + "\". " + e.getMessage(),
                    e);
        }
    }

    /** These settings without the values that the reader refuses. Each is tried alone, so one slip costs no other. */
    public Settings withoutBad(Consumer<Settings> reader, Consumer<RouseException> refused) {
        Map<String, Object> good = new HashMap<>();
        new TreeMap<String, Object>(values).forEach((key, value) -> {
            try {
                reader.accept(new Settings(Map.of(key, value)));
                good.put(key, value);
            } catch (RouseException e) {
                refused.accept(e);
            }
        });
        return new Settings(good);
    }

    private static int atLeastOne(int value) {
        if (value < 1) {
            throw new IllegalArgumentException("It must be at least 1.");
        }
        return value;
    }
}
