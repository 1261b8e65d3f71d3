package io.rouse.api.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Status;
import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTextTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2027-01-31T12:00+01:00[Europe/Berlin]");

    @ParameterizedTest
    @CsvSource({
        "2h, 2027-01-31T09:00:00Z",
        "PT2H, 2027-01-31T09:00:00Z",
        "3 Days ago, 2027-01-28T11:00:00Z",
        "in 10m, 2027-01-31T11:10:00Z",
        "+1h, 2027-01-31T12:00:00Z",
        "Yesterday, 2027-01-29T23:00:00Z",
        "2027-01-05, 2027-01-04T23:00:00Z",
        "2027/1/5 9:30, 2027-01-05T08:30:00Z",
        "2027-01-05 09:30:15 UTC, 2027-01-05T09:30:15Z",
        "2027-01-05T09:30:15.25Z, 2027-01-05T09:30:15.250Z",
        "2027-01-05t09:30-05:00, 2027-01-05T14:30:00Z",
        "2027-01-05 09:30 +0530, 2027-01-05T04:00:00Z"
    })
    void readsTheUsualSpellingsOfATime(String typed, Instant meant) {
        assertThat(Times.past(typed, NOW)).isEqualTo(meant);
    }

    @Test
    void aCapitalMAloneCouldMeanMonths() {
        assertThatThrownBy(() -> Times.past("6M", NOW)).hasMessageContaining("minutes or months");
        assertThat(Times.past("1H30M", NOW)).isEqualTo(Times.past("90m", NOW));
    }

    @Test
    void aBareDurationCanLieAhead() {
        assertThat(Times.future("2h", NOW)).isEqualTo("2027-01-31T13:00:00Z");
        assertThat(Times.future("2h ago", NOW)).isEqualTo("2027-01-31T09:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "01/02/2027", "2027-02-30", "2027-01-05 25:00", "in 2h ago", "soon"})
    void refusesWhatIsNoTimeOrIsAmbiguous(String typed) {
        assertThatThrownBy(() -> Times.past(typed, NOW)).hasMessageContaining("is not a time");
    }

    @Test
    void takesAnyLetterCaseAndSuggestsForANearMiss() {
        assertThat(Spelling.choose("status", " WAITING", Status.class)).isEqualTo(Status.WAITING);
        assertThatThrownBy(() -> Spelling.choose("status", "cancelled", Status.class))
                .hasMessage("There is no status \"cancelled\". Did you mean \"canceled\"?");
        assertThatThrownBy(() -> Spelling.choose("reason", "weather", SuspendedBy.class))
                .hasMessage("There is no reason \"weather\". Choose from: user, error.");
    }

    @Test
    void aFilterRefusesWhatWouldSelectTooMuch() {
        assertThat(Filter.ALL.and("createdAfter", "2h")).hasToString("created-after=2h");
        assertThatThrownBy(() -> Filter.ALL.and("workflow", "")).hasMessage("The filter workflow needs a value.");
        assertThatThrownBy(() -> Filter.ALL.and("staus", "failed")).hasMessageContaining("Did you mean \"status\"?");
    }
}
