package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Follows docs/discovery.md, with the real pax-jdbc. */
class PaxJdbcIT {
    @Test
    void aDataSourceThatItPublishesBecomesAStore() {
        List<Path> jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(jar -> jar.getFileName().toString().matches("pax-jdbc-.*|.*jasypt-.*"))
                .toList();
        assertThat(jars).hasSize(3);
        String database = Postgres.shared().newDatabase();
        try (KarafNode node = KarafNode.unpack().start()) {
            Operator operator = new Operator(node);
            node.ok("feature:install rouse-discovery-datasource rouse-examples");
            jars.forEach(node::deploy);

            node.writeConfig("org.ops4j.datasource-orders.cfg", """
                    osgi.jdbc.driver.class = org.postgresql.Driver
                    dataSourceName = orders-db
                    url = %s
                    user = %s
                    .password = %s
                    rouse.store = orders
                    """.formatted(
                            database.substring(0, database.indexOf('?')),
                            Postgres.USER,
                            Postgres.shared().password()));

            operator.awaitValue(() -> operator.stateOf("stores", "name", "orders"), "open");
            operator.ok("start --store orders --id tea reminder '{\"after\":\"PT0S\",\"text\":\"tea\"}'");
            operator.awaitStatus("--store orders tea", "completed");
        }
    }
}
