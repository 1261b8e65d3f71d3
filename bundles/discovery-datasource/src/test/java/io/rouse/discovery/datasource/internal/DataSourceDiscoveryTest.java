package io.rouse.discovery.datasource.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.Findings.Problem;
import io.rouse.spi.discovery.StoreDefinition;
import java.lang.reflect.Proxy;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DataSourceDiscoveryTest {
    private final DataSourceDiscovery discovery = new DataSourceDiscovery();
    private Findings latest;

    @BeforeEach
    void watch() {
        discovery.watch(findings -> latest = findings);
    }

    private DataSource publish(Map<String, Object> properties) {
        DataSource untouchable = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    throw new AssertionError("Discovery called " + method.getName());
                });
        discovery.addDataSource(untouchable, properties);
        return untouchable;
    }

    @Test
    void aMarkedServiceIsAStoreAndIsNeverCalled() {
        DataSource dataSource = publish(Map.of(
                "service.id", 7L,
                "osgi.jndi.service.name", "orders-db",
                "password", "hunter2",
                "rouse.store", "orders ",
                "rouse.applications", "Web Shop/orders, billing,"));

        StoreDefinition store = latest.stores().get(0);
        assertThat(store.url()).isEqualTo("datasource:orders");
        assertThat(store.dataSource()).isSameAs(dataSource);
        assertThat(store.properties()).isEmpty();
        assertThat(store.source()).isEqualTo("DataSource service orders-db");
        assertThat(latest.applications())
                .extracting(ApplicationDefinition::name, ApplicationDefinition::store)
                .containsExactly(tuple("Web Shop/orders", "orders"), tuple("billing", "orders"));
    }

    @Test
    void changedPropertiesReplaceTheOldOnes() {
        publish(Map.of("service.id", 1L, "rouse.store", "old"));
        publish(Map.of("service.id", 1L, "rouse.store", "new", "rouse.applications", new String[] {"a", "b"}));

        assertThat(latest.stores()).extracting(StoreDefinition::name).containsExactly("new");
        assertThat(latest.applications())
                .extracting(ApplicationDefinition::name)
                .containsExactly("a", "b");
    }

    @Test
    void theHigherRankingServesUntilItGoes() {
        DataSource plain = publish(Map.of("service.id", 1L, "rouse.store", "orders"));
        DataSource better = publish(Map.of("service.id", 2L, "rouse.store", "orders", "service.ranking", "5"));
        assertThat(latest.stores().get(0).dataSource()).isSameAs(better);
        assertThat(latest.stores().get(1).dataSource()).isSameAs(plain);
        assertThat(latest.problems()).isEmpty();

        discovery.removeDataSource(Map.of("service.id", 2L));
        assertThat(latest.stores().get(0).dataSource()).isSameAs(plain);
    }

    @Test
    void aTieAndAMissingNameAreProblems() {
        publish(Map.of("service.id", 1L, "rouse.store", "orders"));
        publish(Map.of("service.id", 2L, "rouse.store", "orders"));
        publish(Map.of("service.id", 3L, "rouse.store", " "));

        assertThat(latest.stores())
                .extracting(StoreDefinition::source)
                .containsExactly("DataSource service 1", "DataSource service 2");
        assertThat(latest.problems())
                .extracting(Problem::source)
                .containsExactly("DataSource service 2", "DataSource service 3");
    }

    @Test
    void itCanBeTurnedOffAndOn() {
        publish(Map.of("service.id", 1L, "rouse.store", "orders"));
        discovery.configure(Map.of("enabled", "False"));
        assertThat(latest).isEqualTo(Findings.NONE);

        discovery.configure(Map.of("enabled", "maybe"));
        assertThat(latest.stores()).isEmpty();
        assertThat(latest.problems().get(0).message()).contains("enabled", "maybe");

        discovery.configure(Map.of());
        assertThat(latest.stores()).hasSize(1);
    }
}
