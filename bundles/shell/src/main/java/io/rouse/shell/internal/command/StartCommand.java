package io.rouse.shell.internal.command;

import io.rouse.api.Durations;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import io.rouse.api.Status;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.api.operator.Times;
import io.rouse.shell.internal.output.Console;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "start",
        description = {
            "Starts an instance, and prints its id.",
            "If the id exists, nothing changes and the command says so."
        },
        footer = "  workflow:start --id tea reminder '{\"after\":\"PT3M\",\"text\":\"tea\"}'")
final class StartCommand extends WorkflowCommand {
    private static final Duration LONGEST_WATCH = Duration.ofMinutes(1);

    @Parameters(index = "0", paramLabel = "WORKFLOW", description = "The workflow's name.")
    String workflow = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "JSON", description = "Its input. " + Inputs.JSON_HELP)
    @Nullable
    String input;

    @Option(names = "--id", paramLabel = "NEW-ID", description = "The instance's id (a random one).")
    @Nullable
    String id;

    @Option(names = "--store", paramLabel = "STORE", description = "Where to keep it (its application's store).")
    @Nullable
    String store;

    @Option(
            names = "--wait",
            description = "Wait until it ends or an error suspends it, and print it. Fails unless it completed.")
    boolean wait;

    @Option(names = "--timeout", paramLabel = "DURATION", description = "Wait, but no longer than this.")
    @Nullable
    String timeout;

    @Option(names = "--version", paramLabel = "N", description = "The workflow's version (the pinned or highest one).")
    @Nullable
    Integer version;

    @Option(names = "--at", paramLabel = "TIME", description = "Begin at this time.")
    @Nullable
    String at;

    @Option(names = "--after", paramLabel = "DURATION", description = "Begin after this delay, such as 10m.")
    String after = "0";

    @Option(names = "--attribute", paramLabel = "NAME=VALUE", description = "Set an attribute to find it by.")
    Map<String, String> attributes = new LinkedHashMap<>();

    @Option(names = "--signal", paramLabel = "NAME", description = "Also send this signal, even if the id exists.")
    @Nullable
    String signal;

    @Option(names = "--payload", paramLabel = "JSON", description = "That signal's payload.")
    @Nullable
    String payload;

    @Override
    void run(Call call) {
        Duration patience = timeout == null ? null : Durations.parse(timeout);
        Started started = call.messages().start(start(call.console()));
        if (!started.created()) {
            call.out()
                    .note("Instance " + started.id() + " already exists. "
                            + (signal == null ? "Nothing was changed." : "It was only sent the signal."));
        }
        if (wait || patience != null) {
            await(
                    call,
                    started.id(),
                    patience == null ? Instant.MAX : Instant.now().plus(patience));
        } else {
            call.out().value(started, started.id());
        }
    }

    private Start start(Console console) {
        if (payload != null && signal == null) {
            throw invalid("--payload belongs to a signal. Name it with --signal.");
        }
        return new Start(
                workflow,
                id,
                Inputs.json(input, console),
                version,
                store,
                at == null ? null : Times.future(at, ZonedDateTime.now(ZoneId.systemDefault())),
                Durations.parse(after),
                attributes,
                signal == null ? null : Signal.of(signal, Inputs.json(payload, console)));
    }

    private void await(Call call, String started, Instant deadline) {
        if (call.console().isInteractive()) {
            call.out().progress("Waiting for " + started + " …");
        }
        String goesOn = "Instance " + started + " goes on.";
        InstanceView instance;
        do {
            Instant now = Instant.now();
            Duration watch =
                    deadline.isAfter(now.plus(LONGEST_WATCH)) ? LONGEST_WATCH : Duration.between(now, deadline);
            instance = call.await(
                    call.instances().settled(started, store, watch.isNegative() ? Duration.ZERO : watch), goesOn);
        } while (!isSettled(instance) && Instant.now().isBefore(deadline));
        Views.print(call.out(), instance);
        if (!isSettled(instance)) {
            throw new Shortfall("The time is up. " + goesOn);
        } else if (instance.status() != Status.COMPLETED) {
            throw new Shortfall("Instance " + started + " did not complete: its status is "
                    + instance.status().label() + ".");
        }
    }

    private static boolean isSettled(InstanceView instance) {
        return instance.status().isFinished()
                || (instance.status() == Status.SUSPENDED && instance.suspendedBy() == SuspendedBy.ERROR);
    }
}
