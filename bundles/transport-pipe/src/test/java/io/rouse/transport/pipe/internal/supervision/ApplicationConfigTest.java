package io.rouse.transport.pipe.internal.supervision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.spi.discovery.ConfigValues;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApplicationConfigTest {
    @Test
    void aFileAsPeopleTypeItReadsAsACleanOne() {
        ApplicationConfig typed =
                read(Map.of("\uFEFFJar", "\"my apps/shop.jar\" ", "Store ", " orders", "options", ""));

        assertThat(typed).isEqualTo(read(Map.of("jar", "/base/my apps/shop.jar", "store", "orders")));
        assertThat(typed.jar()).isEqualTo(Path.of("/base/my apps/shop.jar"));
    }

    @Test
    void aCommandIsSplitAtSpacesOutsideQuotesAndNothingIsExpanded() {
        assertThat(read(Map.of("command", "'/opt/a b/run'  -Dx=\"it's $HOME\" * ; \"\""))
                        .command())
                .containsExactly("/opt/a b/run", "-Dx=it's $HOME", "*", ";", "");
    }

    @Test
    void theKeyNameGivesANameThatNoFileCanHave() {
        assertThat(read(Map.of("name", "Site/App")).name()).isEqualTo("Site/App");
    }

    @Test
    void slipsAreNamed() {
        assertThatThrownBy(() -> read(Map.of("jars", "a.jar"))).hasMessageContainingAll("\"jars\"", "jar, options");
        assertThatThrownBy(() -> read(Map.of("jar", "a.jar", "command", "run"))).hasMessageContaining("cannot have");
        assertThatThrownBy(() -> read(Map.of("idle.timeout", "5"))).hasMessageContainingAll("idle.timeout", "unit");
        assertThatThrownBy(() -> read(Map.of("idle.timeout", "0"))).hasMessageContaining("from 100ms");
        assertThatThrownBy(() -> read(Map.of("options", "-Dsecret=\"hunter2")))
                .hasMessage("The value of options has a quote that is not closed.");
    }

    private static ApplicationConfig read(Map<String, String> values) {
        return ApplicationConfig.of("shop", ConfigValues.tidy(values, key -> true), Path.of("/base"), "a file");
    }
}
