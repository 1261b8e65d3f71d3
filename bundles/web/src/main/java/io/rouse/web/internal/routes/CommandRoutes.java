package io.rouse.web.internal.routes;

import static io.rouse.web.internal.http.Parameter.LIMIT;
import static io.rouse.web.internal.http.Parameter.REASON;
import static io.rouse.web.internal.http.Parameter.STORE;
import static java.util.Objects.requireNonNullElse;

import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Spelling;
import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.http.Parameter;
import io.rouse.web.internal.http.Problem;
import io.rouse.web.internal.http.Route;
import io.rouse.web.internal.http.Router;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands to instances by id, repairs, and the queue. */
public final class CommandRoutes {
    private static final Duration USUAL_WAIT = Duration.ofSeconds(10);
    private static final Parameter WAIT = Parameter.waitFor("the outcome (`10s` if absent)");
    private static final String PENDING = "Accepted, and still in the queue.";

    private CommandRoutes() {}

    /** The caller's words, for the history and the audit trail. */
    public record ReasonRequest(@Nullable String reason) {}

    /** The step is a name or a position; if null, the one that failed. */
    public record RetryRequest(
            @Nullable String step, @Nullable String reason) {}

    /** One command for several instances. */
    public record CommandRequest(
            String command,
            List<String> ids,
            @Nullable Boolean force,
            @Nullable String reason) {}

    public static void addTo(Router router) {
        for (CommandKind kind :
                List.of(CommandKind.SUSPEND, CommandKind.RESUME, CommandKind.CANCEL, CommandKind.TERMINATE)) {
            String verb = Spelling.label(kind);
            command(router.api("POST /instances/{id}/" + verb, verb + "Instance", "Tells an instance to " + verb + "."))
                    .body(ReasonRequest.class)
                    .one(
                            CommandResult.class,
                            call -> sendOne(
                                    call,
                                    new Instruction(
                                            kind,
                                            false,
                                            call.body(ReasonRequest.class).reason())));
        }
        command(router.api("DELETE /instances/{id}", "deleteInstance", "Removes an instance with its history."))
                .query(Parameter.flag("force", "Even if it is unfinished."), REASON)
                .one(
                        CommandResult.class,
                        call -> sendOne(
                                call,
                                new Instruction(
                                        CommandKind.DELETE,
                                        call.query().flag("force"),
                                        call.query().text("reason"))));
        router.api(
                        "POST /instances/{id}/retry",
                        "retryInstance",
                        "Runs a failed or suspended instance again from a step.")
                .query(STORE)
                .body(RetryRequest.class)
                .one(InstanceView.class, call -> {
                    RetryRequest body = call.body(RetryRequest.class);
                    return call.use(Operations::repairs)
                            .retry(call.name(), call.query().store(), body.step(), body.reason());
                });
        router.api("POST /commands", "sendCommand", "Sends a command to several instances, and gives each outcome.")
                .query(STORE, WAIT, Parameter.flag("dry-run", "Only say what would happen."))
                .body(CommandRequest.class)
                .list(CommandResult.class, CommandRoutes::sendMany);
        router.api("GET /commands", "listCommands", "Lists pending and failed commands, oldest first.")
                .query(Parameter.flag("failed", "Only the failed."), STORE, LIMIT)
                .page(
                        Commands.View.class,
                        call -> call.use(Operations::commands)
                                .list(
                                        call.query().flag("failed"),
                                        call.query().store(),
                                        call.query().limit()));
        router.api("POST /commands/{id}/retry", "retryCommand", "Enqueues anew the failed command with this key.")
                .query(STORE)
                .list(
                        Commands.View.class,
                        call -> call.use(Operations::commands)
                                .retry(call.name(), call.query().store()));
        router.api("DELETE /commands/{id}", "dropCommand", "Removes the command with this key from the queue.")
                .query(STORE)
                .list(
                        Commands.View.class,
                        call -> call.use(Operations::commands)
                                .drop(call.name(), call.query().store()));
    }

    static Instruction instruction(String command, @Nullable Boolean force, @Nullable String reason) {
        return new Instruction(
                Spelling.choose("command", command, CommandKind.class), Boolean.TRUE.equals(force), reason);
    }

    private static Route command(Route route) {
        return route.query(STORE, WAIT)
                .status(200, "Carried out, or already so.")
                .status(202, PENDING);
    }

    private static CommandResult sendOne(Call call, Instruction instruction) {
        CommandResult result = send(call, instruction, List.of(call.name())).get(0);
        if (result.outcome() == Outcome.REFUSED) {
            throw new Problem(
                    result.status() == null ? Problem.Kind.NOT_FOUND : Problem.Kind.CONFLICT,
                    requireNonNullElse(result.detail(), "The command was refused."));
        }
        call.status(result.outcome() == null ? 202 : 200);
        return result;
    }

    private static List<CommandResult> sendMany(Call call) {
        CommandRequest body = call.body(CommandRequest.class);
        Instruction instruction = instruction(body.command(), body.force(), body.reason());
        return call.query().flag("dry-run")
                ? call.use(Operations::commands)
                        .preview(instruction, body.ids(), call.query().store())
                : send(call, instruction, body.ids());
    }

    private static List<CommandResult> send(Call call, Instruction instruction, List<String> ids) {
        return call.use(Operations::commands)
                .send(
                        instruction,
                        ids,
                        call.query().store(),
                        call.query().waitTime().orElse(USUAL_WAIT));
    }
}
