package io.rouse.web.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Operations;
import io.rouse.web.internal.http.Bodies;
import io.rouse.web.internal.http.Problem;
import io.rouse.web.internal.http.Reply;
import io.rouse.web.internal.http.Router;
import java.time.InstantSource;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The routes for health, metrics and charts, and the thread that samples the charts. */
public final class Monitoring implements AutoCloseable {
    /** Reads the figures that all callers share. */
    static final Caller SELF = new Caller("rouse", "monitor");

    private static final Logger LOG = LoggerFactory.getLogger(Monitoring.class);
    private static final String DEFAULT_STORE = "default";

    private final Supplier<Operations> service;
    private final InstantSource time;
    private final Trend trend;
    private final ScheduledExecutorService sampler =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "rouse-web-trend"));
    private @Nullable Exposition exposition;

    /** The status is {@code up}; anything else is a problem. */
    public record Health(String status) {}

    public Monitoring(Supplier<Operations> service, InstantSource time) {
        this.service = service;
        this.time = time;
        this.trend = new Trend(time.instant());
        long period = Trend.PERIOD.toMillis();
        var unused = sampler.scheduleWithFixedDelay(this::sample, period, period, TimeUnit.MILLISECONDS);
    }

    public void addTo(Router router) {
        router.add("GET /health/live", "checkLiveness", "Answers while the process can serve requests.")
                .open()
                .raw(Reply.JSON, Health.class, call -> up());
        router.add("GET /health/ready", "checkReadiness", "Answers well while the store `default` is open.")
                .open()
                .raw(Reply.JSON, Health.class, call -> ready());
        router.add("GET /metrics", "scrapeMetrics", "Gives the metrics in Prometheus' text format.")
                .raw("text/plain", String.class, call -> {
                    call.use(Operations::farm).monitor();
                    return Reply.of(200, Exposition.MEDIA_TYPE, scrape().getBytes(UTF_8));
                });
        router.api("GET /trend", "showTrend", "Gives this node's last hour in steps of five seconds, oldest first.")
                .list(Trend.Sample.class, call -> {
                    call.use(Operations::farm).monitor();
                    return trend.samples();
                });
    }

    @Override
    public void close() {
        sampler.shutdownNow();
    }

    private Reply ready() {
        boolean open = service.get().farm(SELF).stores().stream()
                .anyMatch(store -> store.name().equals(DEFAULT_STORE) && Gauges.isOpen(store));
        if (!open) {
            // The reason names the database, and this caller has not logged in.
            throw new Problem(Problem.Kind.UNAVAILABLE, "The store default is not open. workflow:stores says why.");
        }
        return up();
    }

    // A node that nobody scrapes never loads Micrometer.
    private synchronized String scrape() {
        if (exposition == null) {
            exposition = new Exposition(service, time);
        }
        return exposition.scrape();
    }

    private void sample() {
        Long backlog = null;
        try {
            backlog = Gauges.backlog(service.get().instances(SELF));
        } catch (RuntimeException e) {
            LOG.debug("The backlog cannot be counted", e);
        }
        trend.add(time.instant(), backlog);
    }

    private static Reply up() {
        return Reply.of(200, Reply.JSON, Bodies.write(new Health("up")));
    }
}
