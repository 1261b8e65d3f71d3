package io.rouse.web.internal.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The console's logins, in this node's memory. A session keeps its credential, which is checked at each request, so
 * that a changed password or a revoked token ends it.
 */
public final class Sessions {
    static final Duration LIFETIME = Duration.ofHours(12);
    static final int MOST = 10_000;
    private static final int SECRET_BYTES = 32;

    private final SecureRandom random = new SecureRandom();
    private final Map<String, Session> byId = new LinkedHashMap<>();
    private final InstantSource time;

    record Session(String id, String csrf, Credential credential, Instant ends) {
        boolean vouchesFor(@Nullable String token) {
            return token != null && MessageDigest.isEqual(token.getBytes(UTF_8), csrf.getBytes(UTF_8));
        }
    }

    public Sessions(InstantSource time) {
        this.time = time;
    }

    synchronized Session open(Credential credential) {
        Instant now = time.instant();
        byId.values().removeIf(session -> !now.isBefore(session.ends()));
        if (byId.size() >= MOST) {
            byId.remove(byId.keySet().iterator().next());
        }
        Session session = new Session(secret(), secret(), credential, now.plus(LIFETIME));
        byId.put(session.id(), session);
        return session;
    }

    synchronized Optional<Session> find(String id) {
        return Optional.ofNullable(byId.get(id))
                .filter(session -> time.instant().isBefore(session.ends()));
    }

    synchronized void close(Session session) {
        byId.remove(session.id());
    }

    private String secret() {
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
