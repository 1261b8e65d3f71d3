package io.rouse.itests.engine.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs seeds from {@code simulation.first} on, {@code simulation.seeds} of them. */
class SimulationTest {
    private static final long FIRST = Long.getLong("simulation.first", 0);
    private static final long SEEDS = Long.getLong("simulation.seeds", 400);
    private static final PrintStream LOG = System.err;

    /** Nodes log every fault, which helps only when one seed is being studied. */
    @BeforeAll
    static void silenceTheNodes() {
        if (SEEDS > 1) {
            System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        }
    }

    @AfterAll
    static void restoreTheLog() {
        System.setErr(LOG);
    }

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void everyPromiseHoldsThroughCrashesPausesAndLostAndRepeatedMessages() {
        for (long seed = FIRST; seed < FIRST + SEEDS; seed++) {
            assertThat(Scenario.run(seed, true).broken())
                    .as("To repeat it: -Dsimulation.first=%d -Dsimulation.seeds=1", seed)
                    .isEmpty();
        }
    }

    @Test
    void aSeedRepeatsExactly() {
        LongStream.range(0, 20)
                .forEach(seed ->
                        assertThat(Scenario.run(seed, true)).as("seed %d", seed).isEqualTo(Scenario.run(seed, true)));
    }

    @Test
    void theFaultsAreHardEnoughToRepeatSteps() {
        assertThat(LongStream.range(0, 100)
                        .anyMatch(seed -> Scenario.run(seed, true).repeatedSteps() > 0))
                .isTrue();
    }

    @Test
    void theCheckerFailsWhenFencingIsSwitchedOff() {
        assertThat(LongStream.range(0, 400)
                        .anyMatch(seed -> Scenario.run(seed, false).broken().stream()
                                .anyMatch(promise -> promise.contains("fenced write"))))
                .isTrue();
    }
}
