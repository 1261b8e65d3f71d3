package io.rouse.shell.internal.command;

import io.rouse.api.operator.Users;
import io.rouse.shell.internal.output.Table;
import picocli.CommandLine.Command;

@Command(name = "users", description = "Lists the users of the HTTP API and the console.", footer = "  workflow:users")
final class UsersCommand extends WorkflowCommand {
    private static final Table<Users.View> TABLE = new Table<Users.View>()
            .column("name", Users.View::name)
            .column("created", Users.View::created)
            .extra("by", Users.View::createdBy);

    @Override
    void run(Call call) {
        call.out().list(call.users().list(), TABLE, "There is no user. Make one with workflow:user-create.");
    }
}
