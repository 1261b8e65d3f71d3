package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Page;
import io.rouse.api.operator.Spelling;
import io.rouse.core.internal.client.Locator;
import io.rouse.core.internal.command.Submission;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sends commands by id, and looks after the queues. */
final class CommandDesk implements Commands {
    private static final Pattern KEY =
            Pattern.compile("(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}):(\\d{1,18})");
    private static final int MOST_OF_ONE_RUN = 1000;
    /** A queue cannot be searched by workflow, so a caller with a limited grant is shown theirs among this many. */
    private static final int MOST_SIFTED = 10_000;

    private final Access access;

    private record Queued(OpenStore store, Command command) {}

    CommandDesk(Access access) {
        this.access = access;
    }

    @Override
    public List<CommandResult> send(Instruction instruction, List<String> ids, @Nullable String store, Duration wait) {
        Volley volley = new Volley(access.service(), access.order(instruction));
        List<Supplier<CommandResult>> results = forEach(ids, store, found -> {
            Supplier<CommandResult> result = volley.send(found.store(), found.instance());
            return instruction.kind() == CommandKind.CANCEL ? () -> explained(result.get(), found) : result;
        });
        volley.await(wait);
        return results.stream().map(Supplier::get).toList();
    }

    @Override
    public List<CommandResult> preview(Instruction instruction, List<String> ids, @Nullable String store) {
        Order order = access.order(instruction);
        return forEach(ids, store, found -> () -> Volley.predict(found.store(), found.instance(), order)).stream()
                .map(Supplier::get)
                .toList();
    }

    @Override
    public Page<View> list(boolean onlyFailed, @Nullable String storeName, int limit) {
        int size = Span.pageSize(limit);
        Span span = access.span(storeName);
        List<View> views = span.gather(store -> views(store, reached(store, onlyFailed, size)));
        return span.whole(views.stream()
                .sorted(Comparator.comparing(View::enqueued))
                .limit(size)
                .toList());
    }

    @Override
    public List<View> retry(String keyOrId, @Nullable String storeName) {
        List<View> again = new ArrayList<>();
        for (Queued failed : find(keyOrId, storeName, true)) {
            OpenStore store = failed.store();
            Command old = failed.command();
            // Enqueued first: a failure in between leaves it listed, where the other order would lose it.
            Submission submission = access.service().submit(store, old.instanceId(), old.run(), old.order());
            submission.verdict().cancel(false);
            again.addAll(
                    views(store, List.of(access.await(submission.accepted()).command())));
            remove(failed, "retry-command");
        }
        return again;
    }

    @Override
    public List<View> drop(String keyOrId, @Nullable String storeName) {
        List<View> dropped = new ArrayList<>();
        for (Queued queued : find(keyOrId, storeName, false)) {
            if (remove(queued, "drop-command")) {
                dropped.addAll(views(queued.store(), List.of(queued.command())));
            }
        }
        return dropped;
    }

    static List<View> views(OpenStore store, List<Command> commands) {
        Map<UUID, String> holders = new HashMap<>();
        store
                .store()
                .queries()
                .findRuns(commands.stream().map(Command::run).distinct().toList())
                .stream()
                .filter(instance -> instance.holder() != null)
                .forEach(instance -> holders.put(instance.run(), String.valueOf(instance.holder())));
        Instant now = store.store().now();
        return commands.stream()
                .map(command -> new View(
                        command.run() + ":" + command.number(),
                        command.instanceId(),
                        store.name(),
                        command.order().kind(),
                        command.failed() ? "failed" : "pending",
                        command.order().caller().name(),
                        command.order().reason(),
                        command.enqueued(),
                        Math.max(0, Duration.between(command.enqueued(), now).toMillis()),
                        command.errors().size(),
                        command.errors(),
                        holders.get(command.run())))
                .toList();
    }

    /** Finds all before it acts on any, so that a store that is away fails the call with nothing sent. */
    private List<Supplier<CommandResult>> forEach(
            List<String> ids, @Nullable String store, Function<Locator.Located, Supplier<CommandResult>> action) {
        if (store != null) {
            access.store(store);
        }
        List<Supplier<Supplier<CommandResult>>> planned = new ArrayList<>();
        for (String id : ids) {
            try {
                Locator.Located found = access.locate(id, store);
                planned.add(() -> action.apply(found));
            } catch (RouseException e) {
                if (Errors.isOutage(e) || e.kind() == RouseException.Kind.DENIED) {
                    throw e;
                }
                planned.add(() -> () -> new CommandResult(id, store, Outcome.REFUSED, null, Errors.describe(e)));
            }
        }
        return planned.stream().map(Supplier::get).toList();
    }

    private CommandResult explained(CommandResult cancel, Locator.Located found) {
        if (cancel.outcome() != Outcome.DONE) {
            return cancel;
        }
        return access.obstacles(found.store())
                .of(found.instance().workflow())
                .map(obstacle -> new CommandResult(
                        cancel.id(),
                        cancel.store(),
                        cancel.outcome(),
                        cancel.status(),
                        "The cancel waits for its code to run. " + obstacle.reason()))
                .orElse(cancel);
    }

    private List<Queued> find(String keyOrId, @Nullable String storeName, boolean onlyFailed) {
        Matcher key = KEY.matcher(keyOrId.strip());
        List<Queued> found;
        if (key.matches()) {
            found = access.span(storeName).gather(store -> of(store, UUID.fromString(key.group(1)), onlyFailed));
            found.removeIf(queued -> queued.command().number() != Long.parseLong(key.group(2)));
            for (Queued queued : found) {
                Command command = queued.command();
                access.require(
                        queued.store(),
                        workflows(queued.store(), List.of(command)).get(command.run()));
            }
        } else {
            Locator.Located instance = access.locate(keyOrId, storeName);
            found = of(instance.store(), instance.instance().run(), onlyFailed);
        }
        if (found.isEmpty()) {
            throw Errors.notFound(
                    "There is no " + (onlyFailed ? "failed" : "queued") + " command for " + keyOrId + ".");
        }
        return found;
    }

    private List<Command> reached(OpenStore store, boolean onlyFailed, int limit) {
        Rights rights = access.rightsIn(store);
        if (rights.coversAllWorkflows()) {
            return queued(store, null, onlyFailed, limit);
        }
        List<Command> all = queued(store, null, onlyFailed, Math.max(limit, MOST_SIFTED));
        Map<UUID, String> workflows = workflows(store, all);
        return all.stream()
                .filter(command -> rights.covers(workflows.get(command.run())))
                .toList();
    }

    /** By run, for those whose instance still exists. */
    private static Map<UUID, String> workflows(OpenStore store, List<Command> commands) {
        return store
                .store()
                .queries()
                .findRuns(commands.stream().map(Command::run).distinct().toList())
                .stream()
                .collect(Collectors.toMap(
                        Instance::run, instance -> instance.workflow().name()));
    }

    private static List<Queued> of(OpenStore store, UUID run, boolean onlyFailed) {
        return queued(store, run, onlyFailed, MOST_OF_ONE_RUN).stream()
                .map(command -> new Queued(store, command))
                .toList();
    }

    private static List<Command> queued(OpenStore store, @Nullable UUID run, boolean onlyFailed, int limit) {
        List<Command> commands = new ArrayList<>(store.queue().list(run, true, limit));
        if (!onlyFailed) {
            commands.addAll(store.queue().list(run, false, limit));
        }
        return commands;
    }

    private boolean remove(Queued queued, String action) {
        Command command = queued.command();
        OpenStore store = queued.store();
        boolean removed = store.queue().drop(command.run(), command.number());
        if (removed) {
            String what = Spelling.label(command.order().kind()) + " from "
                    + command.order().caller().name();
            store.store()
                    .queries()
                    .findRuns(List.of(command.run()))
                    .forEach(instance ->
                            access.await(access.trail().noteRepair(store, action, instance, null, Outcome.DONE, what)));
            store.commands().receiveSoon();
        }
        return removed;
    }
}
