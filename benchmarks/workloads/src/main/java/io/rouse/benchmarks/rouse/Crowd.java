package io.rouse.benchmarks.rouse;

import static io.rouse.benchmarks.Load.CLIENTS;

import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Jobs;
import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Load;
import io.rouse.benchmarks.Workloads;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** Fills a store with sleeping and finished instances, and times what operators do in it. */
final class Crowd {
    private static final int BULK = 100_000;
    private static final int PAGE = 50;
    /** Longer than an idle thread lives. */
    private static final Duration SETTLING = Duration.ofSeconds(12);

    private final WorkflowClient client;
    private final Instances instances;
    private final Jobs jobs;

    Crowd(WorkflowClient client, Instances instances, Jobs jobs) {
        this.client = client;
        this.instances = instances;
        this.jobs = jobs;
    }

    /** Adds this many sleepers, and as many finished instances. */
    List<Figure> fill(int count) {
        List<Figure> figures = new ArrayList<>(footprint("before the sleepers"));
        Instant due = Instant.now().plus(Duration.ofDays(30));
        long finished = client.count(Workflows.OLD, Status.COMPLETED) + count;
        Load.calls(2 * count, 4 * CLIENTS, index -> {
            int number = index / 2;
            client.start(
                    index % 2 == 0
                            ? Start.of(Workflows.OLD, "old-" + number, null)
                            : Start.of(Workflows.DORMANT, (number < BULK ? "bulk-" : "dormant-") + number, due)
                                    .attribute("customer", "c" + number % 10_000));
        });
        Load.until(
                "the store is full",
                () -> client.count(Workflows.DORMANT, Status.WAITING) == count
                        && client.count(Workflows.OLD, Status.COMPLETED) == finished);
        figures.addAll(footprint("with the sleepers"));
        return figures;
    }

    List<Figure> lists() {
        List<Figure> figures = new ArrayList<>();
        figures.add(millis("Show one instance, ms", () -> instances.show("bulk-77", null)));
        figures.add(page(Filter.ALL));
        for (String term : List.of(
                "status=waiting",
                "status=completed",
                "status=failed",
                "status=suspended",
                "reason=error",
                "workflow=dormant",
                "workflow=flaky",
                "attribute=customer=c77",
                "prefix=bulk-77",
                "created-before=30s",
                "updated-after=1h",
                "due-before=1h")) {
            int equals = term.indexOf('=');
            figures.add(page(Filter.ALL.and(term.substring(0, equals), term.substring(equals + 1))));
        }
        return figures;
    }

    List<Figure> bulk(Workloads workloads) {
        CompletableFuture<List<Double>> timers = CompletableFuture.supplyAsync(() -> workloads.timers(500));
        Load.sleepUntil(Instant.now().plusSeconds(2));
        AtomicLong done = new AtomicLong();
        double seconds = Load.seconds(() -> {
            Jobs.View job = jobs.begin(Instruction.of(CommandKind.SUSPEND), Filter.ALL.and("prefix", "bulk-"));
            Load.until("the job has ended", () -> {
                Load.sleepUntil(Instant.now().plusMillis(20));
                return jobs.show(job.id()).state() != Jobs.State.RUNNING;
            });
            done.set(jobs.show(job.id()).done());
        });
        Load.check(
                client.count(Workflows.DORMANT, Status.SUSPENDED) == done.get(), "The job's count is not the store's");
        return List.of(
                Figure.of("Suspended by a filter, a second", done.get() / seconds),
                Figure.of("Timer lateness meanwhile, p99, ms", Figure.percentile(timers.join(), 99)));
    }

    private Figure page(Filter filter) {
        return millis("First page of " + filter + ", ms", () -> instances.list(filter, null, PAGE));
    }

    private static Figure millis(String measure, Runnable call) {
        call.run();
        return Load.rounds(measure, () -> 1e3 * Load.seconds(call));
    }

    private static List<Figure> footprint(String when) {
        Load.sleepUntil(Instant.now().plus(SETTLING));
        ManagementFactory.getMemoryMXBean().gc();
        return List.of(
                Figure.of(
                        "Heap " + when + ", MB",
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6),
                Figure.of("Threads " + when, ManagementFactory.getThreadMXBean().getThreadCount()));
    }
}
