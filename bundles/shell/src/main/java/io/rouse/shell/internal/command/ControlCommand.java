package io.rouse.shell.internal.command;

import io.rouse.api.Durations;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Spelling;
import io.rouse.shell.internal.output.Output;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the five commands share: they take ids, or filters, or all instances. */
abstract class ControlCommand extends WorkflowCommand {
    @Parameters(paramLabel = "ID", description = "The instances. Or give filters, or --all.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--all", description = "Every instance.")
    boolean all;

    @Mixin
    ReasonOption reason = new ReasonOption();

    @Mixin
    BulkOptions bulk = new BulkOptions();

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "How long to wait for the outcomes of ids (30s).")
    String timeout = "30s";

    @Mixin
    FilterOptions filters = new FilterOptions();

    abstract Instruction instruction(@Nullable String why);

    @Override
    final void run(Call call) {
        Filter filter = filters.filter();
        if (!ids.isEmpty()) {
            List<String> stores = filter.values("store");
            if (all
                    || stores.size() > 1
                    || !Set.of("store").containsAll(filter.terms().keySet())) {
                throw invalid("Give either ids, with at most one --store, or filters, or --all.");
            }
            send(call, stores.isEmpty() ? null : stores.get(0));
        } else if (all || !filter.equals(Filter.ALL)) {
            Instruction instruction = instruction(reason.besideFilter());
            bulk.run(
                    call,
                    Spelling.label(instruction.kind()),
                    instruction.destroys(),
                    filter,
                    matches -> call.jobs().preview(instruction, matches),
                    matches -> call.jobs().begin(instruction, matches));
        } else {
            throw invalid("Say which instances: give ids, filters such as --workflow, or --all.");
        }
    }

    private void send(Call call, @Nullable String store) {
        Instruction instruction = instruction(reason.text);
        List<CommandResult> results = bulk.dryRun
                ? call.commands().preview(instruction, ids, store)
                : call.commands().send(instruction, ids, store, bulk.noWait ? Duration.ZERO : Durations.parse(timeout));
        List<CommandResult> failed = results.stream().filter(this::fellShort).toList();
        Output out = call.out();
        if (out.isJson() || bulk.dryRun) {
            out.list(results, Views.RESULTS, "");
        } else {
            results.stream()
                    .filter(result -> !fellShort(result))
                    .forEach(result -> out.value(result, sentence(instruction, result)));
        }
        if (bulk.dryRun) {
            out.note("Dry run. Nothing was changed.");
        }
        if (failed.size() == 1) {
            throw new Shortfall(sentence(instruction, failed.get(0)));
        } else if (!failed.isEmpty()) {
            failed.forEach(result -> out.note(sentence(instruction, result)));
            throw new Shortfall(failed.size() + " of " + results.size() + " commands were not carried out.");
        }
    }

    private boolean fellShort(CommandResult result) {
        return result.outcome() == Outcome.REFUSED || (result.outcome() == null && !bulk.noWait);
    }

    private static String sentence(Instruction instruction, CommandResult result) {
        String id = result.id();
        String detail = result.detail();
        if (result.outcome() == null) {
            return id + ": the " + Spelling.label(instruction.kind()) + " is queued, and not yet carried out.";
        } else if (detail != null) {
            return detail.startsWith("Instance " + id) || detail.contains("\"" + id + "\"")
                    ? detail
                    : id + ": " + detail;
        } else if (result.status() == null || instruction.kind() == CommandKind.DELETE) {
            return id + ": deleted.";
        }
        return id + ": "
                + switch (instruction.kind()) {
                    case RESUME -> "resumed.";
                    case CANCEL ->
                        result.status().isFinished() ? "canceled." : "told to cancel. It ends after its compensations.";
                    default -> result.status().label() + ".";
                };
    }
}
