package io.rouse.shell.internal.karaf;

import io.rouse.api.operator.Caller;
import io.rouse.shell.internal.command.Catalogue;
import io.rouse.shell.internal.command.WorkflowCommand;
import io.rouse.shell.internal.line.Completion;
import io.rouse.shell.internal.line.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.karaf.shell.api.console.Candidate;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;

/** Completes one verb's name and arguments. Karaf asks every command's completer about every line. */
final class KarafCompleter implements Completer {
    private static final Pattern PLAIN_WORD = Pattern.compile("(--[\\w-]+=)?[\\p{L}\\p{N}_./:@+,-]+");

    private final String verb;
    private final boolean scoped;
    private final Completion completion;

    KarafCompleter(String verb, boolean scoped, Completion completion) {
        this.verb = verb;
        this.scoped = scoped;
        this.completion = completion;
    }

    @Override
    public void completeCandidates(Session session, CommandLine line, List<Candidate> candidates) {
        String name = Shell.SCOPE + ":" + verb;
        List<String> words = List.of(line.getArguments());
        int cursor = line.getCursorArgumentIndex();
        if (cursor <= 0) {
            candidates.add(new Candidate(
                    scoped ? verb : name, scoped ? verb : name, null, Catalogue.summary(verb), null, null, true));
        } else if (session.resolveCommand(words.get(0)).equals(name)) {
            String word = Objects.toString(line.getCursorArgument(), "");
            String typed = word.substring(0, Math.max(0, Math.min(word.length(), line.getArgumentPosition())));
            Caller caller = WorkflowCommand.caller(KarafConsole.user(session));
            completion.complete(verb, words.subList(1, Math.min(cursor, words.size())), typed, caller).stream()
                    // Any other id would be read as shell code once it is on the line.
                    .filter(PLAIN_WORD.asMatchPredicate())
                    .forEach(value -> candidates.add(new Candidate(value)));
        }
    }

    @Override
    public int complete(Session session, CommandLine line, List<String> values) {
        List<Candidate> candidates = new ArrayList<>();
        completeCandidates(session, line, candidates);
        candidates.forEach(candidate -> values.add(candidate.value()));
        return 0;
    }
}
