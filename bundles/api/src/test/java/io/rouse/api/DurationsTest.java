package io.rouse.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"0,PT0S", "500ms,PT0.5S", "1h30m,PT1H30M", "' 2 Days ',PT48H", "1.5h,PT1H30M", "pt2s,PT2S", "1w,PT168H"
    })
    void theUsualSpellingsAreRead(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"6M", " 12 M ", "1.5M"})
    void aCapitalMAloneCouldMeanMonths(String text) {
        assertThatThrownBy(() -> Durations.parse(text)).hasMessageContaining("minutes or months");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "30", "-5s", "1h30", "2 months", "1,5h", "P1M", "soon"})
    void whatIsAmbiguousIsRefused(String text) {
        assertThatThrownBy(() -> Durations.parse(text)).hasMessageContaining("is not a duration");
    }
}
