package io.rouse.shell.internal.line;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Spelling;
import io.rouse.shell.internal.command.Catalogue;
import io.rouse.shell.internal.command.Shortfall;
import io.rouse.shell.internal.command.WorkflowCommand;
import io.rouse.shell.internal.output.Console;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Table;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs command lines, the same way for each kind of {@link Console}. */
public final class Shell {
    public static final String SCOPE = "workflow";

    private static final Logger LOG = LoggerFactory.getLogger(Shell.class);
    private static final Set<String> HELP = Set.of("help", "--help", "-h");
    private static final int HELP_WIDTH = 100;
    /** As under Karaf's "help", which has a terminal but does not tell its width. */
    private static final int USUAL_WIDTH = 80;

    private static final int NARROWEST_HELP = 60;
    private static final Table<String> VERBS =
            new Table<String>().column("verb", verb -> verb).prose("what it does", Catalogue::summary);

    private final Supplier<Operations> operations;

    public Shell(Supplier<Operations> operations) {
        this.operations = operations;
    }

    /** Runs a verb and its arguments. */
    public Ending run(List<String> words, Console console) {
        try {
            return dispatch(words, console);
        } catch (RuntimeException e) {
            // Left set, an interrupt would close the stream that the error is written to.
            if (Thread.interrupted()) {
                return Ending.failure("Interrupted. What was already accepted goes on.");
            } else if (e instanceof RouseException) {
                return Ending.failure(e.getMessage());
            } else if (e instanceof ParameterException misuse) {
                return Ending.failure(explain(misuse));
            } else if (e instanceof UncheckedIOException) {
                return Ending.failure("Cannot read or write: " + e.getCause());
            }
            LOG.error("A command of {} failed.", console.user(), e);
            return Ending.failure("The command failed unexpectedly: " + e + ". The log has the details.");
        }
    }

    static CommandLine parser(WorkflowCommand command) {
        return new CommandLine(command)
                .setOptionsCaseInsensitive(true)
                .setPosixClusteredShortOptionsAllowed(false)
                .setExpandAtFiles(false);
    }

    private Ending dispatch(List<String> words, Console console) {
        if (words.isEmpty() || HELP.contains(words.get(0))) {
            return words.size() > 1 && !HELP.contains(words.get(1))
                    ? dispatch(List.of(words.get(1), "--help"), console)
                    : overview(console);
        }
        String verb = Spelling.choose("command", words.get(0).replaceFirst("^" + SCOPE + ":", ""), Catalogue.verbs());
        WorkflowCommand command = Catalogue.create(verb);
        CommandLine parser = parser(command).setCommandName(SCOPE + ":" + verb);
        parser.parseArgs(words.subList(1, words.size()).toArray(String[]::new));
        Output out = output(console, command.wantsJson() && !parser.isUsageHelpRequested());
        if (parser.isUsageHelpRequested()) {
            int width = console.width() == 0 ? USUAL_WIDTH : Math.min(HELP_WIDTH, console.width());
            parser.setUsageHelpWidth(Math.max(NARROWEST_HELP, width))
                    .setUsageHelpLongOptionsMaxWidth(24)
                    .setSeparator(" ");
            parser.getUsageMessage(CommandLine.Help.Ansi.OFF).lines().forEach(line -> out.value(line, line));
            return Ending.SUCCESS;
        }
        try {
            command.execute(operations.get(), console, out);
            return Ending.SUCCESS;
        } catch (Shortfall e) {
            return Ending.failure(out.showsNotes() ? e.getMessage() : null);
        } catch (RuntimeException e) {
            // After Ctrl-C Karaf has already drawn its next prompt, which clearing would wipe.
            if (!(e.getCause() instanceof InterruptedException)) {
                out.clearProgress();
            }
            throw e;
        }
    }

    private Ending overview(Console console) {
        Output out = output(console, false);
        out.list(Catalogue.verbs(), VERBS, "");
        out.note("Usage: rouse VERB [OPTIONS] [ARGUMENTS]. Each verb takes --help and --json.");
        return Ending.SUCCESS;
    }

    private Output output(Console console, boolean json) {
        return new Output(console, json, view -> operations.get().json(view));
    }

    private static String explain(ParameterException misuse) {
        CommandSpec spec = misuse.getCommandLine().getCommandSpec();
        String problem = misuse.getMessage() + ".";
        if (misuse instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            problem = unmatched.isUnknownOption()
                    ? Spelling.unknown(
                            "option",
                            word.replaceFirst("(?s)=.*", ""),
                            spec.optionsMap().keySet())
                    : "\"" + word + "\" is one argument too many. Put a value that holds spaces in quotes.";
        }
        return problem + " See " + spec.name() + " --help.";
    }
}
