package io.rouse.discovery.webconfig.internal;

import static io.rouse.discovery.webconfig.internal.Sites.connecting;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoresTest extends SitesFixture {
    private static final String VERIFYING = "sslmode=verify-full&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory";

    private StoreDefinition storeOf(String connectionString) {
        sites.config("shop/a", connecting(connectionString));
        Findings findings = sites.scan();
        assertThat(findings.problems()).isEmpty();
        return findings.stores().get(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "Host=DB;Database=my orders ! db:5432/my%20orders",
                " ;Server = db ; Port=6432;; Database=x;DB=a ! db:6432/a",
                "Host=db;Username=a ! db:5432/a",
                "Host=[::1]:1;Database=a?b ! [::1]:1/a%3Fb",
                "Host=p,q:1;Database=a ! p:5432,q:1/a?targetServerType=primary",
                "Host=db;Database=a;Search Path=wf ! db:5432/a?currentSchema=wf",
                "Host=db;Database=a;SSL Mode=Require ! db:5432/a?sslmode=require",
                "Host=db;Database=a;SslMode=Disable ! db:5432/a?sslmode=disable",
                "Host=db;Database=a;SSL Mode=VerifyFull ! db:5432/a?" + VERIFYING,
                "Host=db;Database=a;Encrypt=True ! db:5432/a?" + VERIFYING,
                "Host=db;Database=a;Encrypt=yes;TrustServerCertificate=true ! db:5432/a?sslmode=require"
            })
    void readsPostgresStrings(String string, String url) {
        assertThat(storeOf(string).url()).isEqualTo("jdbc:postgresql://" + url);
    }

    @Test
    void aPasswordIsOnlyInTheProperties() {
        StoreDefinition store = storeOf("Host=db;Database=a;User ID=app;Password=\" a;\"\"b='c\" ;");

        assertThat(store.properties()).isEqualTo(Map.of("user", "app", "password", " a;\"b='c"));
        assertThat(store.url()).isEqualTo("jdbc:postgresql://db:5432/a");
    }

    @ParameterizedTest
    @CsvSource({
        "Data Source=|DataDirectory|\\wf.db, shop/a/App_Data/wf.db",
        "Data Source=|datadirectory|wf;Version=3, shop/a/App_Data/wf",
        "Filename=data\\wf.sqlite, shop/a/data/wf.sqlite",
        "DataSource=..\\shared.db, shop/shared.db"
    })
    void readsSqliteStrings(String string, String file) {
        assertThat(storeOf(string).url()).isEqualTo("jdbc:sqlite:" + sites.root.resolve(file));
    }

    @ParameterizedTest
    @CsvSource({
        "Data Source=..\\..\\..\\wf.db, not inside",
        "Data Source=/var/wf.db, not inside",
        "Data Source=C:\\data\\wf.db, not inside",
        "Data Source=|DataDirectory|wf.db, not inside",
        "Data Source=:memory:, would be lost",
        "Host=db;Database=a;SSL Mode=Requird, SSL Mode",
        "Host=db;Database=a;Encrypt=ture, encrypt"
    })
    void refusesWhatWouldBeUnsafe(String string, String reason) throws IOException {
        Files.createSymbolicLink(sites.config("shop/a", connecting(string)).resolveSibling("App_Data"), outside);

        assertThat(sites.scan().stores()).isEmpty();
        assertThat(sites.onlyProblem().message()).contains(reason);
    }

    @Test
    void theRemedyForAFileOutsideTheTreeWorks() {
        sites.config("shop/a", connecting("Data Source=C:\\data\\wf.db"));
        String key = sites.onlyProblem().remedy().replaceAll(".*(store\\.wf-\\w+\\.url).*", "$1");
        sites.configure(Map.of(key, "jdbc:sqlite:/data/wf.db"), Map.of());

        assertThat(sites.databases()).isEqualTo(Map.of("shop/a", "jdbc:sqlite:/data/wf.db"));
    }

    @Test
    void spellingsOfOneDatabaseShareAStoreWithAStableName() {
        sites.config("shop/b", connecting("Server=(local);Database=Orders;Trusted_Connection=yes"));
        sites.config("shop/c", connecting("Initial Catalog=ORDERS;Data Source=tcp:LocalHost,1433"));
        StoreDefinition store = storeOf("Data Source=.;Initial Catalog=Orders;Integrated Security=SSPI");

        assertThat(store.database()).isEqualTo("jdbc:sqlserver://localhost/Orders");
        assertThat(sites.scan().stores()).hasSize(1);
        assertThat(sites.scan().applications())
                .extracting(ApplicationDefinition::store)
                .containsOnly("orders-8c01aff788");
    }

    @Test
    void aSharedStoreTakesTheStrictestEncryption() {
        sites.config("shop/a", connecting("Host=db;Database=a;SSL Mode=Disable"));
        sites.config("shop/b", connecting("Host=db;Database=a;SSL Mode=Require"));

        assertThat(sites.scan().stores())
                .extracting(StoreDefinition::url)
                .containsExactly("jdbc:postgresql://db:5432/a?sslmode=require");
        assertThat(sites.onlyProblem().message()).contains("same database");
    }

    @Test
    void oneLinePointsASqlServerStoreElsewhereWithoutItsLogin() {
        String string = "Server=sql\\wf;Database=Orders;UID=sa;PWD=old";
        String name = storeOf(string).name();
        sites.configure(Map.of("store." + name + ".url", "jdbc:postgresql://db/a?password=n%26w&user=app"), Map.of());
        StoreDefinition store = storeOf(string);

        assertThat(store.name()).isEqualTo(name);
        assertThat(store.url()).isEqualTo("jdbc:postgresql://db/a?user=app");
        assertThat(store.properties()).isEqualTo(Map.of("password", "n&w"));
    }

    @Test
    void aPasswordComesFromAVariableOrAFile() throws IOException {
        String string = "Host=db;Database=a;Username=app";
        String key = "store." + storeOf(string).name() + ".password";
        sites.configure(Map.of(key + ".env", "SECRET"), Map.of("SECRET", "one"));
        assertThat(storeOf(string).properties()).isEqualTo(Map.of("user", "app", "password", "one"));

        Path file = sites.write("../secret", "\uFEFFtwo \r\n");
        sites.configure(Map.of(key + ".file", file.toString()), Map.of());
        assertThat(storeOf(string).properties()).containsEntry("password", "two ");

        Files.delete(file);
        assertThat(sites.scan().stores().get(0).properties()).containsEntry("password", "two ");
        assertThat(sites.onlyProblem().message()).contains(key + ".file");
    }

    @Test
    void aLineForNoStoreIsAProblem() {
        sites.configure(Map.of("store.typo.url", "jdbc:sqlite:a.db"), Map.of());

        assertThat(sites.onlyProblem().message()).contains("store.typo.url");
    }
}
