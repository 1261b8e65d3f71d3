package io.rouse.testkit.providers;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.ThreadScheduler;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.transport.NodeView;
import io.rouse.spi.transport.Transport;
import io.rouse.testkit.contract.TransportContract;
import io.rouse.transport.pipe.internal.supervision.ApplicationConfig;
import io.rouse.transport.pipe.internal.supervision.Installation;
import io.rouse.transport.pipe.internal.supervision.PipeTransport;
import io.rouse.transport.pipe.internal.wire.Address;
import io.rouse.transport.pipe.internal.wire.Administrators;
import io.rouse.transport.pipe.internal.wire.Endpoints;
import io.rouse.transport.pipe.internal.wire.Message;
import io.rouse.transport.pipe.internal.wire.PipeServer;
import io.rouse.transport.pipe.internal.wire.PipeSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

class PipeTransportTest extends TransportContract {
    private final ThreadScheduler scheduler = new ThreadScheduler("pipe");

    @TempDir
    Path folder;

    private PipeServer server;
    private PipeTransport transport;

    @Override
    protected Transport transportTo(LocalHosts farEnd) {
        Catalogue.Listing listing = farEnd.hosts().get(0).workflow();
        PipeSettings pipe = new PipeSettings(true, folder.resolve("p"), Administrators.selfAnd(""));
        Message serving = new Message.Serving(farEnd.nodes().iterator().next(), farEnd.hosts());
        Endpoints endpoints = new Endpoints(farEnd, farEnd, scheduler);
        Address address = Address.of(pipe.folder(), listing.application());
        try {
            address.secureFolder(pipe.administrators());
            server = new PipeServer(
                    address,
                    pipe.administrators(),
                    scheduler,
                    PipeServer.FRAME_LIMIT,
                    request -> request instanceof Message.Serve || request instanceof Message.Ping
                            ? serving
                            : endpoints.answer(request));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        transport = new PipeTransport(new Installation(pipe, folder, folder, folder, Map.of()), scheduler);
        transport.attach(new AnyStore());
        Duration minute = Duration.ofMinutes(1);
        transport.configure(
                new ApplicationConfig(listing.application(), null, null, List.of(), List.of(), minute, minute, "test"));
        return transport;
    }

    @AfterEach
    void close() throws IOException {
        transport.close();
        server.close();
        scheduler.close();
    }

    private static final class AnyStore implements NodeView {
        @Override
        public Optional<ApplicationDefinition> application(String name) {
            return Optional.of(ApplicationDefinition.of(name, StoreDefinition.DEFAULT, "test"));
        }

        @Override
        public Optional<UUID> home(String application) {
            return Optional.of(new UUID(0, 1));
        }

        @Override
        public Optional<StoreDefinition> store(UUID id) {
            return Optional.of(StoreDefinition.of(id.toString(), "jdbc:sqlite:unopened.db", "test"));
        }

        @Override
        public boolean isDraining() {
            return false;
        }
    }
}
