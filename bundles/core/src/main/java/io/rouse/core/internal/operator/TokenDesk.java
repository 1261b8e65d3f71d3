package io.rouse.core.internal.operator;

import io.rouse.api.Durations;
import io.rouse.api.operator.Spelling;
import io.rouse.api.operator.Tokens;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.payload.Limits;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes, lists and revokes tokens. */
final class TokenDesk implements Tokens {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int SECRET_BYTES = 32;
    private static final Duration LONGEST_LIFE = Duration.ofDays(36_500);

    private final Access access;
    private final TokenRing ring;
    private final Roster roster;

    TokenDesk(Access access, TokenRing ring, Roster roster) {
        this.access = access;
        this.ring = ring;
        this.roster = roster;
    }

    @Override
    public Issued create(String name, @Nullable String lifetime) {
        Limits.DEFAULTS.name("A token's name", name);
        OpenStore store = access.store(null);
        Instant now = store.store().now();
        Instant expires = lifetime == null ? null : now.plus(lifetime(lifetime));
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        String secret = "rouse_" + HexFormat.of().formatHex(bytes);
        TokenRing.Stored token = new TokenRing.Stored(
                name, TokenRing.hash(secret), access.caller().name(), now, expires);
        if (!TokenRing.Stored.in(store).add(name, token)) {
            throw Errors.conflict("There is already a token \"" + name + "\". Revoke it, or choose another name.");
        }
        ring.forget();
        access.trail().note(store, "token-create", null, null, "token " + name);
        return new Issued(name, secret, expires);
    }

    @Override
    public List<View> list() {
        return TokenRing.Stored.in(access.store(null)).list().stream()
                .map(token -> new View(token.name(), token.createdBy(), token.created(), token.expires()))
                .toList();
    }

    @Override
    public void revoke(String name) {
        OpenStore store = access.store(null);
        // The grants go first, so that a failure in between leaves none for a later token of this name.
        Roster.Held.in(store).delete(CALLER_PREFIX + Limits.DEFAULTS.name("A token's name", name));
        roster.forget();
        if (!TokenRing.Stored.in(store).delete(name)) {
            throw Errors.notFound(Spelling.unknown(
                    "token", name, list().stream().map(View::name).toList()));
        }
        ring.forget();
        access.trail().note(store, "token-revoke", null, null, "token " + name);
    }

    private static Duration lifetime(String typed) {
        Duration lifetime = Durations.parse(typed);
        if (lifetime.isNegative() || lifetime.isZero() || lifetime.compareTo(LONGEST_LIFE) > 0) {
            throw Errors.invalid("A token's lifetime must be more than 0 and at most 100 years, such as 90d.");
        }
        return lifetime;
    }
}
