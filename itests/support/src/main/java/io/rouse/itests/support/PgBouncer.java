package io.rouse.itests.support;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** PgBouncer in transaction mode, on a free loopback port, in front of one server. */
public final class PgBouncer implements AutoCloseable {
    private final Scratch scratch = new Scratch();
    private final int port = Ports.free();

    private PgBouncer() {}

    /** It has fewer server connections than a node has, so that they change hands all the time. */
    public static PgBouncer before(Postgres server) {
        PgBouncer pooler = new PgBouncer();
        Unchecked.run(() -> pooler.start(server));
        return pooler;
    }

    public int port() {
        return port;
    }

    @Override
    public void close() {
        scratch.close();
    }

    private void start(Postgres server) throws IOException {
        Path folder = scratch.folder();
        Path users = Files.writeString(
                folder.resolve("users"), "\"%s\" \"%s\"\n".formatted(Postgres.USER, server.password()));
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                * = host=127.0.0.1 port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                default_pool_size = 8
                ignore_startup_parameters = extra_float_digits
                """.formatted(server.port(), port, users));
        List<String> command = new ArrayList<>(List.of(Build.tool("pgbouncer").toString(), settings.toString()));
        if (Postgres.ROOT) {
            Programs.run("chown", "-R", Postgres.OWNER, folder.toString()).checkedOutput();
            command.add(1, "--user=" + Postgres.OWNER);
        }
        Path log = folder.resolve("pgbouncer.log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        scratch.stopWith(List.of("kill", "-KILL", Long.toString(process.pid())));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> !process.isAlive() || Programs.text(log).contains("process up"));
        if (!process.isAlive()) {
            throw new IllegalStateException("PgBouncer did not start:\n" + Programs.text(log));
        }
    }
}
