package io.rouse.worker;

import io.rouse.api.RouseException;
import io.rouse.api.WorkflowFactory;
import io.rouse.spi.discovery.ConfigValues;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.runtime.ThreadScheduler;
import io.rouse.transport.pipe.internal.wire.Address;
import io.rouse.transport.pipe.internal.wire.Administrators;
import io.rouse.transport.pipe.internal.wire.PipeServer;
import io.rouse.transport.pipe.internal.wire.PipeSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker. One that a node has started ends when it is idle or its standard input closes. One that an operator has
 * started, with {@code bin/worker}, runs until it gets a signal.
 */
public final class Main {
    private static final Logger LOG = LoggerFactory.getLogger(Main.class);
    private static final Duration IDLE_CHECK = Duration.ofMillis(100);
    private static final Duration LIMIT_WITH_NOTHING_HELD = Duration.ofSeconds(10);
    private static final int FAILED = 1;

    private final ThreadScheduler scheduler = new ThreadScheduler("rouse-worker");
    private final Worker worker = new Worker(scheduler, ServiceLoader.load(WorkflowFactory.class));

    private Main() {}

    /** With no node to say where to listen, it takes the application's name, and the node's etc and data folders. */
    public static void main(String[] arguments) {
        String socket = System.getenv(PipeSettings.SOCKET_VARIABLE);
        try {
            if (socket != null) {
                String administrators = System.getenv().getOrDefault(PipeSettings.ADMINISTRATORS_VARIABLE, "");
                new Main().run(new Address(Path.of(socket)), Administrators.selfAnd(administrators), true);
            } else if (arguments.length == 3) {
                PipeSettings pipe = PipeSettings.of(settings(Path.of(arguments[1])), Path.of(arguments[2]));
                new Main().run(Address.of(pipe.folder(), arguments[0]), pipe.administrators(), false);
            } else {
                LOG.error("Start a worker with: bin/worker APPLICATION JAR");
            }
        } catch (RouseException e) {
            LOG.error("{}", e.getMessage());
        } catch (IOException e) {
            LOG.error("The worker cannot listen: {}", e.toString());
        }
        System.exit(FAILED);
    }

    private void run(Address address, Administrators administrators, boolean supervised) throws IOException {
        address.secureFolder(administrators);
        PipeServer server = new PipeServer(address, administrators, scheduler, PipeServer.FRAME_LIMIT, worker::answer);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> end(server), "rouse-worker-end"));
        if (supervised) {
            scheduler.execute(Main::exitWithNode);
        } else {
            LOG.info("The worker listens at {}, and waits for its node.", address.socket());
        }
        while (!(supervised && worker.isIdle())) {
            scheduler.pause(IDLE_CHECK);
        }
        exit("it is idle");
    }

    // The kernel closes the pipe however the node ends.
    private static void exitWithNode() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            LOG.warn("Standard input has failed: {}", e.toString());
        }
        exit("its node has let it go");
    }

    @SuppressWarnings("SystemExitOutsideMain")
    private static void exit(String reason) {
        LOG.info("The worker ends, as {}.", reason);
        System.exit(0);
    }

    private void end(PipeServer server) {
        // With its node gone, nobody else would kill a worker that hangs on its way out.
        scheduler.schedule(
                worker.stopLimit().orElse(LIMIT_WITH_NOTHING_HELD),
                () -> Runtime.getRuntime().halt(FAILED));
        try {
            server.close();
        } catch (IOException e) {
            LOG.warn("The socket stays until the next worker replaces it: {}", e.toString());
        }
        worker.end();
    }

    private static Settings settings(Path etc) throws IOException {
        Path file = etc.resolve(Settings.PID + ".cfg");
        Properties properties = new Properties();
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                properties.load(reader);
            }
        }
        Map<String, Object> values = new HashMap<>();
        properties.forEach((key, value) -> values.put(key.toString(), value));
        return new Settings(ConfigValues.tidy(values, key -> false));
    }
}
