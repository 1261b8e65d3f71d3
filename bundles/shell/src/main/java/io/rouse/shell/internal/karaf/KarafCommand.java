package io.rouse.shell.internal.karaf;

import io.rouse.shell.internal.command.Catalogue;
import io.rouse.shell.internal.line.Completion;
import io.rouse.shell.internal.line.Ending;
import io.rouse.shell.internal.line.Shell;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.felix.service.command.Process;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/**
 * One verb in Karaf's shell. Karaf's own option parser is not used: it takes an option after an argument for another
 * argument, so {@code workflow:terminate ID --dry-run} would terminate the instance.
 */
public final class KarafCommand implements Command {
    private static final Pattern UNQUOTED_JSON = Pattern.compile("^[^'\"]*\\s[{\\[][\\s{\\[]*\"");
    private static final String QUOTE_JSON = "The Karaf shell takes the quotes out of JSON. Put the JSON in single"
            + " quotes, as in '{\"text\":\"tea\"}', or use bin/rouse.";

    private final String verb;
    private final Shell shell;
    private final Completion completion;

    public KarafCommand(String verb, Shell shell, Completion completion) {
        this.verb = verb;
        this.shell = shell;
        this.completion = completion;
    }

    @Override
    public String getScope() {
        return Shell.SCOPE;
    }

    @Override
    public String getName() {
        return verb;
    }

    @Override
    public String getDescription() {
        return Catalogue.summary(verb);
    }

    @Override
    public Completer getCompleter(boolean scoped) {
        return new KarafCompleter(verb, scoped, completion);
    }

    @Override
    public @Nullable Parser getParser() {
        return null;
    }

    @Override
    public @Nullable Object execute(Session session, List<Object> arguments) throws CommandException {
        Process process = Process.Utils.current();
        if (UNQUOTED_JSON.matcher(process.job().command()).find()) {
            throw error(QUOTE_JSON);
        }
        List<String> words = new ArrayList<>(List.of(verb));
        for (Object argument : arguments) {
            if (argument == null) {
                throw error("An argument is a variable that is not set. Put text that holds a $ in single quotes.");
            } else if (argument instanceof Collection || argument instanceof Map) {
                throw error(QUOTE_JSON);
            }
            words.add(argument.toString());
        }
        Ending ending = shell.run(words, new KarafConsole(session, process));
        if (ending.error() != null) {
            throw error(ending.error());
        }
        return ending.status() == 0 ? null : ending.status();
    }

    // Karaf prints the first text as it is, with no colour, and logs no stack trace.
    private static CommandException error(String line) {
        return new CommandException(line, line);
    }
}
