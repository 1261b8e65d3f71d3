package io.rouse.core.internal.discovery;

import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.node.Ranked;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.core.internal.support.Job;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Discovery;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.runtime.Backoff;
import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches every strategy, each on a task of its own, and merges their findings. */
public final class Discoveries {
    private static final Logger LOG = LoggerFactory.getLogger(Discoveries.class);
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(30));

    private final Scheduler scheduler;
    private final Ranked<Discovery> strategies;
    private final Runnable changed;
    private final Duration patience;
    private final Map<Discovery, Watcher> watchers = new ConcurrentHashMap<>();

    /**
     * The findings of all strategies, with one definition for each name.
     *
     * @param outranked the definitions that lost their name to another
     * @param complete whether there is a strategy, and each has reported
     */
    public record Merged(
            Map<String, StoreDefinition> stores,
            List<StoreDefinition> outranked,
            Map<String, ApplicationDefinition> applications,
            List<Findings.Problem> problems,
            boolean complete) {}

    public Discoveries(Node node, Runnable changed) {
        this.changed = changed;
        scheduler = node.scheduler();
        patience = node.settings().storeWait();
        strategies = node.plugins().discoveries();
    }

    public void put(Discovery strategy, int ranking) {
        watchers.computeIfAbsent(strategy, Watcher::new).job.wake();
        strategies.put(strategy, ranking);
        changed.run();
    }

    public void remove(Discovery strategy) {
        strategies.remove(strategy);
        Watcher watcher = watchers.remove(strategy);
        if (watcher != null) {
            watcher.ended = true;
            watcher.overdue.cancel();
            watcher.job.wake();
        }
        changed.run();
    }

    /** Ends every watch, and waits a moment for that. */
    public void close() {
        List<CompletableFuture<Boolean>> closing =
                watchers.values().stream().map(watcher -> watcher.closed).toList();
        strategies.all().forEach(this::remove);
        Futures.awaitDone(scheduler, Futures.all(closing), Duration.ofSeconds(1));
    }

    public Merged merged() {
        Map<String, StoreDefinition> stores = new TreeMap<>();
        Map<String, ApplicationDefinition> applications = new TreeMap<>();
        List<StoreDefinition> outranked = new ArrayList<>();
        List<Findings.Problem> problems = new ArrayList<>();
        List<Discovery> ranked = strategies.all();
        boolean complete = !ranked.isEmpty();
        for (Discovery strategy : ranked) {
            Watcher watcher = watchers.get(strategy);
            Findings findings = watcher == null ? null : watcher.findings;
            if (findings == null) {
                complete = false;
                continue;
            }
            for (StoreDefinition store : findings.stores()) {
                stores.merge(store.name(), store, (better, worse) -> {
                    outranked.add(isImplicit(better) ? better : worse);
                    return isImplicit(better) ? worse : better;
                });
            }
            findings.applications().forEach(application -> applications.putIfAbsent(application.name(), application));
            problems.addAll(findings.problems());
        }
        boolean noneAddedMeanwhile = ranked.equals(strategies.all());
        return new Merged(stores, outranked, applications, problems, complete && noneAddedMeanwhile);
    }

    static boolean isImplicit(StoreDefinition store) {
        return store.properties().containsKey(StoreDefinition.IMPLICIT);
    }

    private final class Watcher {
        private final Discovery strategy;
        private final Job job = Job.of(scheduler, "watch a discovery strategy", this::step);
        private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
        private final Scheduler.Timer overdue;
        private volatile @Nullable Findings findings;
        private volatile boolean ended;
        private Discovery.@Nullable Watch watch;
        private int failures;

        Watcher(Discovery strategy) {
            this.strategy = strategy;
            overdue = scheduler.schedule(patience, this::reportSilence);
        }

        private @Nullable Duration step() {
            if (ended) {
                job.cancel();
                if (watch != null) {
                    watch.close();
                }
                closed.complete(true);
            } else if (watch == null) {
                try {
                    watch = strategy.watch(this::report);
                } catch (RuntimeException | LinkageError e) {
                    reportFault("The discovery strategy failed: " + Errors.describe(e));
                    return BACKOFF.after(++failures);
                }
            }
            return null;
        }

        private synchronized void reportSilence() {
            if (findings == null) {
                reportFault("The discovery strategy has not reported what it finds.");
            }
        }

        private void reportFault(String message) {
            report(new Findings(
                    List.of(),
                    List.of(),
                    List.of(new Findings.Problem(
                            strategy.getClass().getName(),
                            message,
                            "Mend or remove the plug-in; Rouse keeps trying."))));
        }

        private synchronized void report(Findings found) {
            overdue.cancel();
            Findings before = findings;
            Set<Findings.Problem> known = before == null ? Set.of() : Set.copyOf(before.problems());
            found.problems().stream()
                    .filter(problem -> !known.contains(problem))
                    .forEach(problem -> LOG.error("{}: {} {}", problem.source(), problem.message(), problem.remedy()));
            findings = found;
            changed.run();
        }
    }
}
