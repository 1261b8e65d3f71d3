package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.StoreDefinition;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a connection string means.
 *
 * @param name depends only on which database it is, so it stays as applications, logins and spellings change
 * @param protection how strictly the connection is encrypted; higher is stricter
 * @param obstacle why it cannot be used unless it is pointed elsewhere
 */
record Database(
        String name,
        String url,
        Map<String, String> login,
        int protection,
        @Nullable String obstacle,
        Path file) {
    private static final Pattern UNFIT = Pattern.compile("[^a-z0-9_]+");
    private static final int LONGEST_LABEL = 40;
    private static final int HASH_DIGITS = 10;

    static String name(String label, String identity) {
        String plain = UNFIT.matcher(Element.fold(label)).replaceAll("-").replaceAll("^-|-$", "");
        String hash = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "");
        return (plain.isEmpty() ? "store" : plain.substring(0, Math.min(plain.length(), LONGEST_LABEL))) + "-"
                + hash.substring(0, HASH_DIGITS);
    }

    static Map<String, String> login(ConnectionString string) {
        Map<String, String> login =
                new HashMap<>(Map.of(StoreDefinition.USER, string.user(), StoreDefinition.PASSWORD, string.password()));
        login.values().removeIf(String::isEmpty);
        return login;
    }

    /** Makes text safe as a part of a URL. */
    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
        return name;
    }
}
