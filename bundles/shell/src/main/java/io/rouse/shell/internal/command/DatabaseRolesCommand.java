package io.rouse.shell.internal.command;

import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "database-roles",
        description = "Prints the script that creates a store's five PostgreSQL roles.",
        footer = "  workflow:database-roles")
final class DatabaseRolesCommand extends WorkflowCommand {
    @Override
    void run(Call call) {
        String script = call.operations().setup(call.caller()).rolesScript();
        if (call.out().isJson()) {
            call.out().value(Map.of("script", script), "");
        } else {
            script.lines().forEach(line -> call.out().value(line, line));
        }
    }
}
