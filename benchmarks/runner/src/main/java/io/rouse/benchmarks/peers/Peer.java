package io.rouse.benchmarks.peers;

import com.zaxxer.hikari.HikariDataSource;
import io.rouse.benchmarks.Engine;
import io.rouse.benchmarks.Workloads;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;

/** What the peers share: a pool, and a main that takes NAME URL SIZE WARM_UP_SECONDS WORKLOAD... */
public abstract class Peer implements Engine {
    /** How often every peer looks for due work. */
    static final Duration POLL = Duration.ofMillis(50);

    final DataSource pool;
    private final DataSource observer;

    Peer(String url, int connections) {
        pool = pool(url, connections);
        observer = pool(url, 1);
    }

    public static void main(String[] arguments) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            LoggerFactory.getLogger(Peer.class).error("The benchmark failed", failure);
            Runtime.getRuntime().halt(1);
        });
        Engine engine = switch (arguments[0]) {
            case "db-scheduler" -> new DbScheduler(arguments[1]);
            case "dbos" -> new Dbos(arguments[1]);
            case "flowable" -> new Flowable(arguments[1]);
            default -> throw new IllegalArgumentException("There is no engine " + arguments[0]);
        };
        Workloads workloads =
                new Workloads(engine, Integer.parseInt(arguments[2]), Duration.ofSeconds(Long.parseLong(arguments[3])));
        Stream.of(arguments)
                .skip(4)
                .flatMap(name -> workloads.run(name).stream())
                .forEach(figure -> System.out.println(figure.line()));
        Runtime.getRuntime().halt(0); // Its database is thrown away, so it need not stop in order.
    }

    @Override
    public final void analyze() {
        sql("analyze");
    }

    /** Runs a statement, and returns its one number if it has one. */
    final long sql(String text) {
        try (Connection connection = observer.getConnection();
                Statement statement = connection.createStatement()) {
            if (!statement.execute(text)) {
                return 0;
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? rows.getLong(1) : 0;
            }
        } catch (SQLException e) {
            throw new IllegalStateException(text, e);
        }
    }

    private static DataSource pool(String url, int connections) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(connections);
        return pool;
    }
}
