package io.rouse.core.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Json;
import io.rouse.api.Status;
import io.rouse.api.operator.Schedules.CatchUp;
import io.rouse.api.operator.Schedules.Overlap;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiringTest {
    private static final Instant MIDNIGHT = Instant.parse("2027-01-02T00:00:00Z");

    private final Map<String, Status> instances = new TreeMap<>();

    @ParameterizedTest
    @CsvSource({"NONE, ''", "LATEST, 03", "ALL, 01 02 03"})
    void catchesUpAsItsPolicySays(CatchUp catchUp, String hours) {
        Schedule after = runAt("03:30", hourly(Overlap.ALLOW, catchUp));

        assertThat(hoursStarted()).isEqualTo(hours);
        assertThat(after.next()).isEqualTo(at("04:00"));
    }

    @ParameterizedTest
    @CsvSource({"SKIP, 01, 01", "WAIT, 01, 01 02", "ALLOW, 01 02, 01 02"})
    void overlapsAsItsPolicySays(Overlap overlap, String whileItRuns, String onceItHasEnded) {
        Schedule schedule = runAt("02:00", runAt("01:00", hourly(overlap, CatchUp.NONE)));
        assertThat(hoursStarted()).isEqualTo(whileItRuns);

        finishAll();
        runAt("02:30", schedule);
        assertThat(hoursStarted()).isEqualTo(onceItHasEnded);
    }

    @Test
    void timesThatAreCaughtUpDoNotSkipOneAnother() {
        Schedule schedule = runAt("02:30", hourly(Overlap.SKIP, CatchUp.ALL));
        assertThat(hoursStarted()).isEqualTo("01");

        finishAll();
        runAt("02:31", schedule);
        assertThat(hoursStarted()).isEqualTo("01 02");
    }

    @Test
    void aStartWhoseNodeDiedBeforeItSaidSoStillCountsForOverlap() {
        Schedule stored = hourly(Overlap.SKIP, CatchUp.LATEST);
        runAt("01:00", stored);

        Schedule after = runAt("02:00", stored);

        assertThat(hoursStarted()).isEqualTo("01");
        assertThat(after.last()).isEqualTo("tick-20270102T010000Z");
    }

    @Test
    void nothingFiresEarlyOrWhilePaused() {
        runAt("00:59", hourly(Overlap.ALLOW, CatchUp.ALL));
        runAt("05:00", hourly(Overlap.ALLOW, CatchUp.ALL).withPaused(true));
        runAt("05:00", hourly(Overlap.ALLOW, CatchUp.ALL).withMoved(true));

        assertThat(instances).isEmpty();
    }

    private Schedule runAt(String time, Schedule schedule) {
        Firing firing = Firing.decide(schedule, at(time), id -> Optional.ofNullable(instances.get(id)));
        if (firing.start() != null) {
            assertThat(instances.put(firing.start(), Status.RUNNING)).isNull();
        }
        return firing.then().equals(schedule) ? schedule : runAt(time, firing.then());
    }

    private void finishAll() {
        instances.replaceAll((id, status) -> Status.COMPLETED);
    }

    private String hoursStarted() {
        return instances.keySet().stream()
                .map(id -> id.replaceAll(".*T(..)0000Z", "$1"))
                .collect(Collectors.joining(" "));
    }

    private static Schedule hourly(Overlap overlap, CatchUp catchUp) {
        Schedule.Plan plan = new Schedule.Plan("tick", "report", "@hourly", "UTC", overlap, catchUp, new Json("null"));
        return Schedule.from(plan, MIDNIGHT, false, null);
    }

    private static Instant at(String time) {
        return Instant.parse("2027-01-02T" + time + ":00Z");
    }
}
