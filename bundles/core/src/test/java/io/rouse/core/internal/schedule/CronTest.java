package io.rouse.core.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.RouseException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(20)
class CronTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # It is Saturday, 2 January 2027, 12:00 UTC.
            */20 * * * *      | 2027-01-02T12:20:00Z | 2027-01-02T12:40:00Z | 2027-01-02T13:00:00Z
            */5 * * * * *     | 2027-01-02T12:00:05Z | 2027-01-02T12:00:10Z | 2027-01-02T12:00:15Z
            @Daily            | 2027-01-03T00:00:00Z | 2027-01-04T00:00:00Z | 2027-01-05T00:00:00Z
            0  9 * * mon-fri  | 2027-01-04T09:00:00Z | 2027-01-05T09:00:00Z | 2027-01-06T09:00:00Z
            0 0 9 ? * MON     | 2027-01-04T09:00:00Z | 2027-01-11T09:00:00Z | 2027-01-18T09:00:00Z
            0 9 * * 0         | 2027-01-03T09:00:00Z | 2027-01-10T09:00:00Z | 2027-01-17T09:00:00Z
            0 9 * * 7         | 2027-01-03T09:00:00Z | 2027-01-10T09:00:00Z | 2027-01-17T09:00:00Z
            0 9 * * 6-7       | 2027-01-03T09:00:00Z | 2027-01-09T09:00:00Z | 2027-01-10T09:00:00Z
            0 9 * * SAT-SUN   | 2027-01-03T09:00:00Z | 2027-01-09T09:00:00Z | 2027-01-10T09:00:00Z
            0 9 * * SUN-MON   | 2027-01-03T09:00:00Z | 2027-01-04T09:00:00Z | 2027-01-10T09:00:00Z
            0 9 * * 0-7       | 2027-01-03T09:00:00Z | 2027-01-04T09:00:00Z | 2027-01-05T09:00:00Z
            0 9 * * */2       | 2027-01-03T09:00:00Z | 2027-01-05T09:00:00Z | 2027-01-07T09:00:00Z
            0 9 5 * MON       | 2027-01-04T09:00:00Z | 2027-01-05T09:00:00Z | 2027-01-11T09:00:00Z
            0 0 31 * *        | 2027-01-31T00:00:00Z | 2027-03-31T00:00:00Z | 2027-05-31T00:00:00Z
            0 0 29 feb *      | 2028-02-29T00:00:00Z | 2032-02-29T00:00:00Z | 2036-02-29T00:00:00Z
            """)
    void readsUnixSyntax(String expression, Instant first, Instant second, Instant third) {
        assertThat(times(new Cron(expression, ZoneOffset.UTC), "2027-01-02T12:00:00.250Z", 3))
                .containsExactly(first, second, third);
    }

    @Test
    void aTimeThatTheClocksSkipFiresOnceAtTheJump() {
        assertThat(times(new Cron("30 2 * * *", BERLIN), "2027-03-26T12:00:00Z", 3))
                .map(Instant::toString)
                .containsExactly("2027-03-27T01:30:00Z", "2027-03-28T01:00:00Z", "2027-03-29T00:30:00Z");
    }

    @Test
    void aTimeThatTheClocksRepeatFiresOnce() {
        Cron cron = new Cron("30 2 * * *", BERLIN);

        assertThat(times(cron, "2027-10-29T12:00:00Z", 3))
                .map(Instant::toString)
                .containsExactly("2027-10-30T00:30:00Z", "2027-10-31T00:30:00Z", "2027-11-01T01:30:00Z");
        assertThat(cron.after(Instant.parse("2027-10-31T01:10:00Z"))).contains(Instant.parse("2027-11-01T01:30:00Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-03-27T23:00:00Z", "2027-10-30T23:00:00Z"})
    void aScheduleForEveryHourKeepsItsPaceThroughBothChanges(String from) {
        assertThat(times(new Cron("*/30 * * * *", BERLIN), from, 8))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 8)
                        .mapToObj(n -> Instant.parse(from).plus(Duration.ofMinutes(30L * n)))
                        .toList());
    }

    @Test
    void findsTheLatestOfYearsOfMissedTimes() {
        Instant known = Instant.parse("2020-01-01T00:00:00Z");
        Instant now = Instant.parse("2027-01-02T12:00:07.500Z");

        assertThat(new Cron("* * * * * *", BERLIN).latest(known, now)).isEqualTo("2027-01-02T12:00:07Z");
        assertThat(new Cron("@daily", ZoneOffset.UTC).latest(known, now)).isEqualTo("2027-01-02T00:00:00Z");
    }

    @Test
    void aDayThatNeverComesHasNoTime() {
        assertThat(new Cron("0 0 30 2 *", BERLIN).after(Instant.EPOCH)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "* * * *", "61 * * * *", "0 0 * * someday", "*/0 * * * *", "0 22-2 * * *"})
    void refusesWhatIsNoExpression(String expression) {
        assertThatThrownBy(() -> new Cron(expression, BERLIN))
                .isInstanceOf(RouseException.class)
                .hasMessageContaining("is not a cron expression");
    }

    private static List<Instant> times(Cron cron, String from, int count) {
        return Stream.iterate(Instant.parse(from), time -> cron.after(time).orElseThrow())
                .skip(1)
                .limit(count)
                .toList();
    }
}
