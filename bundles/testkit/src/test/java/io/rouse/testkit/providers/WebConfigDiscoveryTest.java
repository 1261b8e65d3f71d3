package io.rouse.testkit.providers;

import io.rouse.discovery.webconfig.internal.WebConfigDiscovery;
import io.rouse.spi.discovery.Discovery;
import io.rouse.testkit.contract.DiscoveryContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class WebConfigDiscoveryTest extends DiscoveryContract {
    private Path root;
    private Discovery discovery;

    @BeforeEach
    void configure(@TempDir Path folder) {
        root = folder;
        discovery = new WebConfigDiscovery(Map.of("root", root.toString()));
    }

    @Override
    protected Discovery discovery() {
        return discovery;
    }

    @Override
    protected void define(String store, String database) throws IOException {
        Files.createDirectories(file(store).getParent());
        Files.writeString(file(store), """
            <configuration>
              <connectionStrings>
                <add name="%1$s" providerName="Npgsql" connectionString="Host=%2$s.invalid;Database=%1$s;Username=rouse"/>
              </connectionStrings>
              <system.serviceModel><behaviors><serviceBehaviors>
                <behavior><sqlWorkflowInstanceStore connectionStringName="%1$s"/></behavior>
              </serviceBehaviors></behaviors></system.serviceModel>
            </configuration>
            """.formatted(store, database));
    }

    @Override
    protected void remove(String store) throws IOException {
        Files.delete(file(store));
        Files.delete(file(store).getParent());
    }

    private Path file(String store) {
        return root.resolve("site").resolve(store).resolve("Web.config");
    }
}
