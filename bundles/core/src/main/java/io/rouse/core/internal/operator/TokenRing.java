package io.rouse.core.internal.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rouse.api.operator.Tokens;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Shelf;
import io.rouse.spi.discovery.StoreDefinition;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** This node's copy of the farm's tokens, read again when it is a second old. A wrong token costs the store nothing. */
final class TokenRing {
    private final ManagementService service;
    private final FreshCopy<Map<String, Stored>> byHash;

    /** A token as it is stored. Its secret is 256 random bits, so a fast hash is enough. */
    record Stored(
            String name,
            String sha256,
            String createdBy,
            Instant created,
            @Nullable Instant expires) {
        static Shelf<Stored> in(OpenStore store) {
            return new Shelf<>(store, "token", Stored.class);
        }
    }

    TokenRing(ManagementService service) {
        this.service = service;
        byHash = new FreshCopy<>(
                service,
                store -> Stored.in(store).list().stream().collect(Collectors.toMap(Stored::sha256, token -> token)));
    }

    static String hash(String secret) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    Optional<String> bearer(String secret) {
        return Optional.ofNullable(byHash.get().get(hash(secret)))
                .filter(token -> token.expires() == null || home().store().now().isBefore(token.expires()))
                .map(token -> Tokens.CALLER_PREFIX + token.name());
    }

    void forget() {
        byHash.forget();
    }

    private OpenStore home() {
        return service.stores().named(StoreDefinition.DEFAULT);
    }
}
