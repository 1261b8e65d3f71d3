package io.rouse.shell.internal.command;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine.Command;

/** Every command, by its verb. */
public final class Catalogue {
    private static final Map<String, Supplier<WorkflowCommand>> COMMANDS = byVerb(List.of(
            StartCommand::new,
            SignalCommand::new,
            ShowCommand::new,
            HistoryCommand::new,
            ListCommand::new,
            SuspendCommand::new,
            ResumeCommand::new,
            CancelCommand::new,
            TerminateCommand::new,
            DeleteCommand::new,
            PurgeCommand::new,
            JobsCommand::new,
            CommandsCommand::new,
            RetryCommand::new,
            VersionsCommand::new,
            VerifyCommand::new,
            MigrateCommand::new,
            SchedulesCommand::new,
            ScheduleCommand::new,
            SchedulePauseCommand::new,
            ScheduleResumeCommand::new,
            ScheduleTriggerCommand::new,
            ScheduleDeleteCommand::new,
            DoctorCommand::new,
            StoresCommand::new,
            ForgetCommand::new,
            NodesCommand::new,
            DrainCommand::new,
            HostsCommand::new,
            PluginsCommand::new,
            ApplicationsCommand::new,
            DisableCommand::new,
            EnableCommand::new,
            RecycleCommand::new,
            ExportCommand::new,
            ImportCommand::new,
            TokensCommand::new,
            TokenCreateCommand::new,
            TokenRevokeCommand::new,
            UsersCommand::new,
            UserCreateCommand::new,
            UserPasswordCommand::new,
            UserDeleteCommand::new,
            GrantsCommand::new,
            GrantCommand::new,
            RevokeCommand::new,
            DatabaseMigrateCommand::new,
            DatabaseRolesCommand::new,
            AuditCommand::new));

    private Catalogue() {}

    public static List<String> verbs() {
        return List.copyOf(COMMANDS.keySet());
    }

    public static WorkflowCommand create(String verb) {
        return Objects.requireNonNull(COMMANDS.get(verb), verb).get();
    }

    public static String summary(String verb) {
        return annotation(create(verb)).description()[0];
    }

    private static Map<String, Supplier<WorkflowCommand>> byVerb(List<Supplier<WorkflowCommand>> commands) {
        Map<String, Supplier<WorkflowCommand>> byVerb = new LinkedHashMap<>();
        commands.forEach(command -> byVerb.put(annotation(command.get()).name(), command));
        return byVerb;
    }

    private static Command annotation(WorkflowCommand command) {
        return command.getClass().getAnnotation(Command.class);
    }
}
