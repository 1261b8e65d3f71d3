package io.rouse.itests.support;

import java.nio.file.Files;
import java.nio.file.Path;

/** A throw-away certificate authority, whose own certificate is {@code authority.crt}. */
public record Certificates(Path folder) {
    /** Of every key store. */
    public static final String PASSWORD = "key-store-secret";

    private static final String NEW = "req -x509 -days 2 -nodes -newkey rsa:2048";

    public static Certificates in(Path folder) {
        Certificates authority = new Certificates(Unchecked.get(() -> Files.createDirectories(folder)));
        authority.openssl(NEW + " -subj /CN=" + folder.getFileName() + " -keyout authority.key -out authority.crt");
        return authority;
    }

    /** Writes NAME.crt, NAME.key and the key store NAME.p12, for the user NAME and the address 127.0.0.1. */
    public Certificates issue(String name) {
        openssl(NEW + " -CA authority.crt -CAkey authority.key -addext subjectAltName=IP:127.0.0.1"
                + " -addext basicConstraints=CA:false -subj /CN=%1$s -keyout %1$s.key -out %1$s.crt".formatted(name));
        // The PostgreSQL driver looks for the alias "user".
        openssl("pkcs12 -export -name user -in %1$s.crt -inkey %1$s.key -out %1$s.p12 -passout pass:%2$s"
                .formatted(name, PASSWORD));
        return this;
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    private void openssl(String arguments) {
        Programs.run(new ProcessBuilder(("openssl " + arguments).split(" ", -1)).directory(folder.toFile()), "")
                .checkedOutput();
    }
}
