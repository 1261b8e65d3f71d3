package io.rouse.itests.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.itests.support.Certificates;
import io.rouse.itests.support.Postgres;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.store.InstanceStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    @Test
    void aClientCertificateNeedsNoPasswordAndTheServerIsVerified(@TempDir Path folder) throws IOException {
        Certificates ours =
                Certificates.in(folder.resolve("ours")).issue("server").issue(Postgres.USER);
        Certificates others = Certificates.in(folder.resolve("others"));
        List<Path> files = List.of(
                ours.file("server.crt"),
                ours.file("server.key"),
                ours.file("authority.crt"),
                Files.writeString(folder.resolve("pg_hba.conf"), "hostssl all all 127.0.0.1/32 cert\n"));
        try (Postgres server = Postgres.launch(files, "ssl = on", "ssl_ca_file = 'authority.crt'");
                Stores stores = new Stores()) {
            String url = "jdbc:postgresql://127.0.0.1:" + server.port() + "/postgres?sslmode=verify-full&user="
                    + Postgres.USER;
            String trusting = "&sslrootcert=" + ours.file("authority.crt");
            String key = "&sslkey=" + ours.file(Postgres.USER + ".p12") + "&sslpassword=" + Certificates.PASSWORD;
            Function<String, InstanceStore> open = address -> stores.open(StoreDefinition.of("tls", address, "a test"));

            InstanceStore store = open.apply(url + trusting + key);
            Stores.create(store, Stores.sleeper(store, "a")).join();
            assertThat(store.queries().find("a")).isPresent();

            assertThatThrownBy(() -> open.apply(url + trusting)).hasMessageContaining("client certificate");
            assertThatThrownBy(() -> open.apply(url + key + "&sslrootcert=" + others.file("authority.crt")))
                    .hasMessageContaining("SSL error")
                    .hasMessageNotContaining(Certificates.PASSWORD);
            assertThatThrownBy(() -> open.apply(url.replace("//127.0.0.1", "//localhost") + trusting + key))
                    .hasMessageContaining("could not be verified");
        }
    }
}
