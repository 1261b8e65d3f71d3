package io.rouse.core.internal.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rouse.api.operator.Tokens;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.OwnJson;
import io.rouse.spi.discovery.StoreDefinition;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** This node's copy of the farm's tokens, read again when it is a second old. A wrong token costs the store nothing. */
final class TokenRing {
    static final String KIND = "token";
    private static final long KEPT_NANOS = Duration.ofSeconds(1).toNanos();

    private final ManagementService service;
    private volatile @Nullable Copy copy;

    /** A token as it is stored. Its secret is 256 random bits, so a fast hash is enough. */
    record Stored(
            String name,
            String sha256,
            String createdBy,
            Instant created,
            @Nullable Instant expires) {}

    private record Copy(long readAt, Map<String, Stored> byHash) {}

    TokenRing(ManagementService service) {
        this.service = service;
    }

    static String hash(String secret) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<Stored> read(OpenStore store) {
        return store.store().documents().list(KIND).stream()
                .map(document -> OwnJson.read(document.text(), Stored.class))
                .toList();
    }

    Optional<String> bearer(String secret) {
        Copy known = copy;
        return Optional.ofNullable((known != null && isFresh(known) ? known : refresh())
                        .byHash()
                        .get(hash(secret)))
                .filter(token -> token.expires() == null || home().store().now().isBefore(token.expires()))
                .map(token -> Tokens.CALLER_PREFIX + token.name());
    }

    synchronized void forget() {
        copy = null;
    }

    private synchronized Copy refresh() {
        Copy known = copy;
        if (known == null || !isFresh(known)) {
            long now = service.node().scheduler().nanoTime();
            known = new Copy(now, read(home()).stream().collect(Collectors.toMap(Stored::sha256, token -> token)));
            copy = known;
        }
        return known;
    }

    private boolean isFresh(Copy known) {
        return service.node().scheduler().nanoTime() - known.readAt() < KEPT_NANOS;
    }

    private OpenStore home() {
        return service.stores().named(StoreDefinition.DEFAULT);
    }
}
