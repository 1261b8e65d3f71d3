package io.rouse.web.internal.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Optional;

/** What a caller shows to prove who they are. Neither kind prints its secret. */
public sealed interface Credential {
    /** A user of the JAAS realm. */
    record Password(String user, String password) implements Credential {
        /** Stands for the password wherever it is remembered. */
        String digest() {
            try {
                byte[] both = (user.length() + ":" + user + password).getBytes(UTF_8);
                return Base64.getEncoder()
                        .encodeToString(MessageDigest.getInstance("SHA-256").digest(both));
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public String toString() {
            return user;
        }
    }

    /** The secret of one of the {@link io.rouse.api.operator.Tokens}. */
    record Token(String secret) implements Credential {
        @Override
        public String toString() {
            return "a token";
        }
    }

    /** Reads an Authorization header. */
    static Optional<Credential> parse(String header) {
        String[] words = header.strip().split(" ", 2);
        String value = words.length == 2 ? words[1].strip() : "";
        if (words[0].equalsIgnoreCase("Bearer")) {
            return Optional.of(new Token(value));
        }
        try {
            String[] pair = new String(Base64.getDecoder().decode(value), UTF_8).split(":", 2);
            return words[0].equalsIgnoreCase("Basic") && pair.length == 2
                    ? Optional.of(new Password(pair[0], pair[1]))
                    : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
