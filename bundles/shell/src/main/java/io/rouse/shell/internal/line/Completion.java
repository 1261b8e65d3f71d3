package io.rouse.shell.internal.line;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Spelling;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.shell.internal.command.Catalogue;
import io.rouse.shell.internal.output.Text;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Offers what may come next on a command line. The label of a value, such as {@code ID}, says what it can be. */
public final class Completion {
    private static final int MOST_IDS = 50;

    private final Supplier<Operations> operations;

    public Completion(Supplier<Operations> operations) {
        this.operations = operations;
    }

    /** The words that begin with what is typed, after the verb and these arguments. */
    public List<String> complete(String verb, List<String> before, String typed, Caller caller) {
        CommandSpec spec = Shell.parser(Catalogue.create(verb)).getCommandSpec();
        try {
            return candidates(spec, before, typed, caller)
                    .filter(word -> word.startsWith(typed) && word.equals(Text.safe(word)))
                    .distinct()
                    .toList();
        } catch (RouseException unreachable) {
            return List.of();
        }
    }

    private Stream<String> candidates(CommandSpec spec, List<String> before, String typed, Caller caller) {
        OptionSpec open = null;
        int position = 0;
        for (String word : before) {
            if (open != null) {
                open = null;
            } else if (word.startsWith("-")) {
                OptionSpec option = spec.optionsMap().get(word);
                open = option != null && option.arity().min() > 0 ? option : null;
            } else {
                position++;
            }
        }
        if (open != null) {
            return values(open, typed, caller);
        }
        if (typed.startsWith("-") && typed.contains("=")) {
            String name = typed.substring(0, typed.indexOf('='));
            return Stream.ofNullable(spec.optionsMap().get(name))
                    .flatMap(option -> values(option, typed.substring(name.length() + 1), caller))
                    .map(value -> name + "=" + value);
        }
        if (typed.startsWith("-")) {
            return spec.options().stream().map(OptionSpec::longestName);
        }
        int index = position;
        return spec.positionalParameters().stream()
                .filter(parameter -> parameter.index().contains(index))
                .flatMap(parameter -> values(parameter, typed, caller));
    }

    private Stream<String> values(ArgSpec value, String typed, Caller caller) {
        return switch (value.paramLabel()) {
            case "ID" -> ids(typed, caller);
            case "WORKFLOW" -> operations.get().versions(caller).workflows().stream();
            case "STORE" -> farm(caller).stores().stream().map(Farm.Store::name);
            case "APPLICATION" -> farm(caller).applications().stream().map(Farm.Application::name);
            case "NODE" -> farm(caller).nodes().items().stream().map(Farm.Node::id);
            case "JOB" -> operations.get().jobs(caller).list().items().stream().map(Jobs.View::id);
            case "SCHEDULE" ->
                operations.get().schedules(caller).list().items().stream().map(Schedules.View::name);
            case "STATUS" -> Stream.concat(labels(Status.values()), Stream.of("finished", "unfinished"));
            case "WHO" -> labels(SuspendedBy.values());
            case "OVERLAP" -> labels(Schedules.Overlap.values());
            case "CATCH-UP" -> labels(Schedules.CatchUp.values());
            case "GROUP" ->
                Stream.of(
                        "workflow",
                        "version",
                        "application",
                        "store",
                        "status",
                        "reason",
                        "node",
                        "created",
                        "updated",
                        "due");
            default -> Stream.empty();
        };
    }

    private Stream<String> ids(String prefix, Caller caller) {
        Filter filter = prefix.isBlank() ? Filter.ALL : Filter.ALL.and("prefix", prefix);
        return operations.get().instances(caller).list(filter, null, MOST_IDS).items().stream()
                .map(InstanceView::id);
    }

    private Farm farm(Caller caller) {
        return operations.get().farm(caller);
    }

    private static Stream<String> labels(Enum<?>[] constants) {
        return Stream.of(constants).map(Spelling::label);
    }
}
