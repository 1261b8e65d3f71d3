package io.rouse.shell.internal.command;

import io.rouse.api.operator.Setup;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "database-migrate",
        description = {
            "Creates or migrates a store's tables with their owner's login.",
            "Nodes then need no right to change them."
        },
        footer = "  workflow:database-migrate --user owner --password-file owner.password jdbc:postgresql://db/orders")
final class DatabaseMigrateCommand extends WorkflowCommand {
    @Option(names = "--user", paramLabel = "USER", description = "A login that may create tables.")
    @Nullable
    String user;

    @Mixin
    PasswordOption password = new PasswordOption();

    @Parameters(paramLabel = "URL", description = "The store's database.")
    String url = "";

    @Override
    void run(Call call) {
        String database =
                call.operations().setup(call.caller()).migrate(new Setup.Login(url, user, password.read(call)));
        call.changed("database", database, "migrated", "The tables in " + database + " are up to date.");
    }
}
