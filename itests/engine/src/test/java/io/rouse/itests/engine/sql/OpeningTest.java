package io.rouse.itests.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.RouseException;
import io.rouse.itests.support.Postgres;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.Documents;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.InstanceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteDataSource;

class OpeningTest {
    private final Stores stores = new Stores();

    @AfterEach
    void close() {
        stores.close();
    }

    @ParameterizedTest
    @EnumSource
    void twoStoresNeverShareDataThroughJpa(Engines engine) {
        InstanceStore first = stores.open(engine.newDatabase());
        InstanceStore second = stores.open(engine.newDatabase());

        first.documents().put(new Documents.Document("pin", "order", 0, "first"));
        second.documents().put(new Documents.Document("pin", "order", 0, "second"));
        second.documents().put(new Documents.Document("pin", "order", 1, "second again"));

        assertThat(first.documents().list("pin"))
                .extracting(Documents.Document::text)
                .containsExactly("first");
        assertThat(second.documents().list("pin"))
                .extracting(Documents.Document::text)
                .containsExactly("second again");
    }

    @ParameterizedTest
    @EnumSource
    void nodesThatBootTogetherMakeOneStore(Engines engine) {
        StoreDefinition definition = engine.newDatabase();

        List<CompletableFuture<UUID>> ids = IntStream.range(0, 4)
                .mapToObj(node -> CompletableFuture.supplyAsync(
                        () -> stores.open(definition).id(), task -> new Thread(task).start()))
                .toList();

        assertThat(ids.stream().map(CompletableFuture::join).distinct()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void anOlderNodeRunsUntilTheStoreNeedsALaterFormat(Engines engine) throws SQLException {
        StoreDefinition definition = engine.newDatabase();
        UUID id = stores.open(definition).id();

        Stores.execute(
                definition, "update rouse_store set format = 99", "alter table rouse_instance add column later text");
        InstanceStore older = stores.open(definition);
        assertThat(older.id()).isEqualTo(id);
        assertThat(Stores.create(older, Stores.sleeper(older, "a")).join()).isEqualTo(InstanceWriter.Created.CREATED);

        Stores.execute(definition, "update rouse_store set oldest_format = 99");
        assertThatThrownBy(() -> stores.open(definition))
                .isInstanceOf(RouseException.class)
                .hasMessageContainingAll("too old", "format 99", "Upgrade");
    }

    @ParameterizedTest
    @EnumSource
    void aStoreLivesBesideTheTablesOfAnApplicationsDataSource(Engines engine) throws SQLException {
        StoreDefinition plain = engine.newDatabase();
        Stores.execute(plain, "create table orders (id integer)");

        InstanceStore store =
                stores.open(new StoreDefinition("app", "datasource:app", Map.of(), source(plain.url()), "a test"));
        Stores.create(store, Stores.sleeper(store, "a")).join();

        InstanceStore direct = stores.open(plain);
        assertThat(direct.location()).isEqualTo(store.location());
        assertThat(direct.queries().find("a")).isPresent();
    }

    private static DataSource source(String url) {
        if (url.startsWith("jdbc:sqlite:")) {
            SQLiteDataSource sqlite = new SQLiteDataSource();
            sqlite.setUrl(url);
            return sqlite;
        }
        PGSimpleDataSource postgres = new PGSimpleDataSource();
        postgres.setUrl(url);
        return postgres;
    }

    @Test
    void anUpToDateStoreNeedsNoRightToChangeTables() throws SQLException {
        StoreDefinition owner = Engines.POSTGRES.newDatabase();
        stores.open(owner);
        Stores.execute(
                owner,
                "create role plain_node login password 'plain secret'",
                "grant select, insert, update, delete on all tables in schema public to plain_node");

        InstanceStore store = stores.open(new StoreDefinition(
                "test", owner.url(), Map.of("user", "plain_node", "password", "plain secret"), null, "a test"));

        assertThat(Stores.create(store, Stores.sleeper(store, "a")).join()).isEqualTo(InstanceWriter.Created.CREATED);
    }

    @Test
    void aSqliteStoreIsMadeWithItsFolderForItsOwnerAlone(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("new folder/store.db");

        stores.open(StoreDefinition.of("test", "jdbc:sqlite:" + file, "a test"));

        for (Path each : List.of(file, Path.of(file + "-wal"))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(each)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void postgresCompressesPayloadsWithLz4() throws SQLException {
        StoreDefinition definition = Engines.POSTGRES.newDatabase();
        InstanceStore store = stores.open(definition);
        store.create(Snapshot.of(Stores.sleeper(store, "large"), new byte[100_000]))
                .join();

        try (Connection connection = Engines.connect(definition);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select pg_column_compression(input) from rouse_instance")) {
            assertThat(row.next()).isTrue();
            assertThat(row.getString(1)).isEqualTo("lz4");
        }
    }

    @Test
    void aKeyThatNothingReadsIsRefused() {
        String url = Engines.POSTGRES.newDatabase().url();
        StoreDefinition definition = new StoreDefinition("test", url, Map.of("sslmode", "require"), null, "a test");

        assertThatThrownBy(() -> stores.open(definition)).hasMessageContainingAll("\"sslmode\"", "in the URL");
    }

    @Test
    void aSqliteStoreInMemoryIsRefused() {
        assertThatThrownBy(() -> stores.open(StoreDefinition.of("test", "jdbc:sqlite::memory:", "a test")))
                .hasMessageContaining("must be a file");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1:%d/postgres?user=rouse&password=hunter2",
                "127.0.0.1:%d/postgres?user=rouse&password=hunter2%%",
                "rouse:hunter2@127.0.0.1:%d/postgres",
                "127.0.0.1:%d/postgres;password=hunter2"
            })
    void noErrorHoldsThePassword(String address) {
        String url = "jdbc:postgresql://" + address.formatted(Postgres.shared().port());

        assertThatThrownBy(() -> stores.open(StoreDefinition.of("test", url, "a test")))
                .isInstanceOf(RouseException.class)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
