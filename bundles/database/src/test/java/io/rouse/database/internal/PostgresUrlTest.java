package io.rouse.database.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.discovery.StoreDefinition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only parses: no connection is made. */
class PostgresUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rouse                                  |
            //localhost/rouse                      |
            //127.0.0.1:5433,[::1]:5434/rouse      |
            //db.example/rouse                     | verify-full
            //localhost,db.example/rouse           | verify-full
            //127.0.0.1.example/rouse              | verify-full
            //db.example/rouse?sslmode=disable     | disable
            """)
    void aServerElsewhereIsVerifiedUnlessTheUrlSaysOtherwise(String address, String mode) {
        PostgresUrl url = PostgresUrl.of(StoreDefinition.of("test", PostgresUrl.PREFIX + address, "a test"));

        assertThat(url.property("sslmode")).isEqualTo(mode);
    }
}
