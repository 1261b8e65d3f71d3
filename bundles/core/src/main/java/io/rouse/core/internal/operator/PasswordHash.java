package io.rouse.core.internal.operator;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A password as it is stored. The salt and the hash are in hexadecimal. */
record PasswordHash(String algorithm, int iterations, String salt, String hash) {
    private static final String ALGORITHM = "PBKDF2WithHmacSHA256";
    private static final int ITERATIONS = 600_000;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BITS = 256;
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final HexFormat HEX = HexFormat.of();

    static PasswordHash of(String password) {
        byte[] salt = new byte[SALT_BYTES];
        RANDOM.nextBytes(salt);
        byte[] hash = derive(ALGORITHM, ITERATIONS, salt, password);
        return new PasswordHash(ALGORITHM, ITERATIONS, HEX.formatHex(salt), HEX.formatHex(hash));
    }

    boolean matches(String password) {
        return MessageDigest.isEqual(HEX.parseHex(hash), derive(algorithm, iterations, HEX.parseHex(salt), password));
    }

    // One at a time, so that a flood of logins takes one processor from the workflows and no more.
    private static synchronized byte[] derive(String algorithm, int iterations, byte[] salt, String password) {
        char[] typed = Normalizer.normalize(password, Normalizer.Form.NFC).toCharArray();
        try {
            return SecretKeyFactory.getInstance(algorithm)
                    .generateSecret(new PBEKeySpec(typed, salt, iterations, HASH_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
