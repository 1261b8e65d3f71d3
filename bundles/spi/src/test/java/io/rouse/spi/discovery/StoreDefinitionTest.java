package io.rouse.spi.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreDefinitionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://h/db?password=secret                   | jdbc:postgresql://h/db
            jdbc:postgresql://h/db?user=me@server&password=secret    | jdbc:postgresql://h/db
            jdbc:postgresql://a:5432,b:5433/db?password=p@secret     | jdbc:postgresql://a:5432,b:5433/db
            jdbc:postgresql://[::1]:5432/db?password=p@secret        | jdbc:postgresql://[::1]:5432/db
            jdbc:postgresql://me:secret@h/db                         | jdbc:postgresql://h/db
            jdbc:postgresql://me:se@cret@h/db?ssl=true               | jdbc:postgresql://h/db
            jdbc:postgresql://me:secret?too@h/db                     | jdbc:postgresql://
            jdbc:postgresql://me:se@cret;too@h/db                    | jdbc:postgresql://
            jdbc:sqlserver://h;password=p@secret                     | jdbc:sqlserver://h
            jdbc:sqlite:/home/me@work/rouse.db                       | jdbc:sqlite:/home/me@work/rouse.db
            """)
    void theDatabaseIsShownWithoutAnyPartOfAPassword(String url, String shown) {
        assertThat(StoreDefinition.of("store", url, "a test").database()).isEqualTo(shown);
    }
}
