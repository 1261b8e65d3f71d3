package io.rouse.shell.internal.command;

import static io.rouse.api.RouseException.Kind.INVALID;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Operations;
import io.rouse.shell.internal.output.Console;
import io.rouse.shell.internal.output.Output;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command has: {@code --json}, {@code --help}, and one call of the operator service. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        descriptionHeading = "%n",
        parameterListHeading = "%n",
        footerHeading = "%nExample:%n")
public abstract class WorkflowCommand {
    private static final int LAST = 1000;

    @Option(names = "--json", order = LAST, description = "Print JSON.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            order = LAST + 1,
            usageHelp = true,
            description = "Print this help.")
    boolean help;

    public static Caller caller(String user) {
        return new Caller(user, "shell");
    }

    public final boolean wantsJson() {
        return json;
    }

    public final void execute(Operations operations, Console console, Output out) {
        run(new Call(operations, caller(console.user()), console, out));
    }

    abstract void run(Call call);

    static RouseException invalid(String message) {
        return new RouseException(INVALID, message);
    }
}
