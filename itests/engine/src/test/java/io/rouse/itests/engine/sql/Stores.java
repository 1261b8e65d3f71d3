package io.rouse.itests.engine.sql;

import io.rouse.api.Status;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.InstanceWriter;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Opens stores for one test, each as another process would, and closes them afterwards. */
final class Stores implements AutoCloseable {
    static final WorkflowKey ORDER = new WorkflowKey("order", 1);
    static final byte[] PAYLOAD = "{}".getBytes(StandardCharsets.UTF_8);

    private final List<InstanceStore> open = new CopyOnWriteArrayList<>();

    InstanceStore open(StoreDefinition definition) {
        InstanceStore store = Engines.stores().open(definition);
        open.add(store);
        store.catalogue().register(List.of(new Catalogue.Listing(ORDER, "")));
        return store;
    }

    static Instance sleeper(InstanceStore store, String id) {
        return Instance.create(id, ORDER, State.initial(Status.WAITING, null), null, null, store.now());
    }

    static CompletableFuture<InstanceWriter.Created> create(InstanceWriter writer, Instance instance) {
        return writer.create(Snapshot.of(instance, PAYLOAD));
    }

    static Message.Draft signal(String key) {
        return new Message.Draft("go", key, PAYLOAD);
    }

    static void execute(StoreDefinition database, String... statements) throws SQLException {
        try (Connection connection = Engines.connect(database);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    @Override
    public void close() {
        open.forEach(InstanceStore::close);
    }
}
