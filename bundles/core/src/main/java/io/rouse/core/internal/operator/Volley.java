package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Outcome;
import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.command.Submission;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Futures;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.lifecycle.Lifecycle;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Commands that are under way together, so that they share commits. */
final class Volley {
    private final ManagementService service;
    private final Order order;
    private final List<Submission> submissions = new ArrayList<>();

    Volley(ManagementService service, Order order) {
        this.service = service;
        this.order = order;
    }

    /** The result can be read after {@link #await}. */
    Supplier<CommandResult> send(OpenStore store, Instance instance) {
        Submission submission = service.submit(store, instance.id(), instance.run(), order);
        submissions.add(submission);
        return () -> result(store, instance, submission.verdict());
    }

    /** Returns when every command is durable, and either carried out or the time is up. */
    void await(Duration limit) {
        Scheduler scheduler = service.node().scheduler();
        try {
            submissions.forEach(submission -> awaitAccepted(scheduler, submission));
            Futures.awaitDone(
                    scheduler,
                    Futures.all(submissions.stream().map(Submission::verdict).toList()),
                    limit);
        } finally {
            submissions.forEach(submission -> submission.verdict().cancel(false));
        }
    }

    /** What the order would do if no other command came first. */
    static CommandResult predict(OpenStore store, Instance instance, Order order) {
        Instant now = store.store().now();
        Command command = new Command(instance.run(), Long.MAX_VALUE, instance.id(), order, now, List.of(), false);
        return of(store, instance, Lifecycle.decide(instance, command, now).verdict());
    }

    static CommandResult refused(OpenStore store, Instance instance, String why) {
        return of(store, instance, new Verdict(Outcome.REFUSED, instance.state().status(), why));
    }

    private static void awaitAccepted(Scheduler scheduler, Submission submission) {
        try {
            scheduler.await(submission.accepted());
        } catch (RouseException e) {
            // Any other failure is about that instance alone, and is its result.
            if (Errors.isOutage(e)) {
                throw e;
            }
        }
    }

    private CommandResult result(OpenStore store, Instance instance, CompletableFuture<Verdict> verdict) {
        try {
            if (!verdict.isCancelled()) {
                return of(store, instance, service.node().scheduler().await(verdict));
            }
        } catch (RouseException e) {
            if (!Errors.isOutage(e)) {
                return refused(store, instance, Errors.describe(e));
            }
        }
        return new CommandResult(
                instance.id(),
                store.name(),
                null,
                instance.state().status(),
                "The command is queued, and will be carried out.");
    }

    private static CommandResult of(OpenStore store, Instance instance, Verdict verdict) {
        return new CommandResult(instance.id(), store.name(), verdict.outcome(), verdict.status(), verdict.detail());
    }
}
