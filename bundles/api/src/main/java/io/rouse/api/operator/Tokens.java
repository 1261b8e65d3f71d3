package io.rouse.api.operator;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Bearer tokens for the HTTP API. They are kept hashed in the store {@code default}, and so hold on every node. */
@ProviderType
public interface Tokens {
    /** A token acts as the caller, and holds the {@link Grants}, whose name is this and the token's name. */
    String CALLER_PREFIX = "token:";

    /**
     * Makes a token under a new name.
     *
     * @param lifetime such as {@code 90d}; if null, it lasts until it is revoked
     */
    Issued create(String name, @Nullable String lifetime);

    /** In order of name. */
    List<View> list();

    /** Within about a second, no node accepts it. Its grants go with it. */
    void revoke(String name);

    /** A token, without its secret. */
    record View(
            String name,
            String createdBy,
            Instant created,
            @Nullable Instant expires) {}

    /** A new token. Nothing can show its secret again. */
    record Issued(String name, String secret, @Nullable Instant expires) {
        @Override
        public String toString() {
            return name;
        }
    }
}
