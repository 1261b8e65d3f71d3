package io.rouse.database.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RedialTest {
    /** The pool's own back-off would take 35 seconds for these. */
    private static final int TRIES = 16;

    @Test
    void aPoolKeepsTryingAtASteadyPace() {
        AtomicInteger tries = new AtomicInteger();
        Thread caller = Thread.currentThread();
        Connector away = () -> {
            if (tries.incrementAndGet() == TRIES) {
                caller.interrupt();
            }
            throw new SQLException("refused", "08001");
        };

        try (HikariDataSource pool = away.pooled("away", 1, Duration.ofSeconds(30))) {
            assertThatThrownBy(pool::getConnection).isInstanceOf(SQLException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aCallerWhoWaitsInVainHearsTheLatestReason() {
        AtomicInteger tries = new AtomicInteger();
        Connector starting = () -> {
            throw tries.incrementAndGet() < 3
                    ? new SQLException("refused", "08001")
                    : new SQLException("starting up", "57P03");
        };

        try (HikariDataSource pool = starting.pooled("starting", 1, Duration.ofSeconds(2))) {
            assertThatThrownBy(pool::getConnection).hasRootCauseMessage("starting up");
        }
    }
}
