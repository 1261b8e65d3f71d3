package io.rouse.core.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.spi.discovery.Findings;
import io.rouse.spi.runtime.Settings;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CoreSettingsTest {
    @Test
    void aMisspelledKeyIsReportedAndAForeignOneIsNot() {
        Map<String, String> values = Map.of("audit.retension", "30d", "host.parked", "5", "service.pid", "io.rouse");

        assertThat(CoreSettings.of(new Settings(values)).problems())
                .extracting(Findings.Problem::message)
                .containsExactly("There is no setting \"audit.retension\". Did you mean \"audit.retention\"?");
    }

    @Test
    void aBadValueIsReportedAndCostsNoOther() {
        CoreSettings settings =
                CoreSettings.of(new Settings(Map.of("lease.period", "3", "poll.interval", "0", "command.lock", "5s ")));

        assertThat(settings.leasePeriod()).isEqualTo(Duration.ofSeconds(3));
        assertThat(settings.pollInterval()).isEqualTo(Duration.ofMillis(500));
        assertThat(settings.commandLock()).isEqualTo(Duration.ofSeconds(5));
        assertThat(settings.problems())
                .extracting(Findings.Problem::message)
                .satisfiesExactly(
                        first -> assertThat(first).contains("lease.period", "not a duration"),
                        second -> assertThat(second).contains("poll.interval", "from 10ms"));
    }
}
