package io.rouse.database.internal;

import io.rouse.api.RouseException;
import io.rouse.spi.discovery.StoreDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Turns failures into one line for a user. The causes are left out, since any of them could hold a password. */
final class Errors {
    private static final Pattern URL_PASSWORD = Pattern.compile("(?i)password=([^&]+)");

    private final String store;
    private final List<String> secrets = new ArrayList<>();

    interface Call<T> {
        T call() throws SQLException;
    }

    Errors(StoreDefinition definition) {
        store = "Store " + definition;
        URL_PASSWORD.matcher(definition.url()).results().forEach(found -> secrets.add(found.group(1)));
        String password = definition.properties().getOrDefault(StoreDefinition.PASSWORD, "");
        if (!password.isEmpty()) {
            secrets.add(password);
        }
    }

    static RouseException closed() {
        return new RouseException(RouseException.Kind.UNAVAILABLE, "The store has been closed.");
    }

    <T> T translating(Call<T> call) {
        try {
            return call.call();
        } catch (SQLException | RuntimeException e) {
            throw translate(e);
        }
    }

    RouseException translate(Throwable failure) {
        if (failure instanceof RouseException known) {
            return known;
        }
        return switch (Trouble.of(failure)) {
            case CONTENTION -> unavailable("Another transaction has kept it busy for too long. Try again.");
            case OUTAGE -> unavailable(words(failure));
            case COLLISION, BAD_DATA ->
                new RouseException(RouseException.Kind.INVALID, store + " refused the data: " + words(failure));
            case FORBIDDEN ->
                new RouseException(
                        RouseException.Kind.DENIED, store + " does not let its user do this: " + words(failure));
        };
    }

    RouseException unavailable(String why) {
        return new RouseException(RouseException.Kind.UNAVAILABLE, store + " is unavailable: " + why);
    }

    private String words(Throwable failure) {
        SQLException cause = Trouble.sqlCause(failure);
        String words = cause == null ? failure.toString() : String.valueOf(cause.getMessage());
        for (String secret : secrets) {
            words = words.replace(secret, "***");
        }
        return words.strip().lines().findFirst().orElse("");
    }
}
