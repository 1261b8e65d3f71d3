package io.rouse.shell.internal;

import static io.rouse.api.RouseException.Kind.UNAVAILABLE;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Operations;
import io.rouse.shell.internal.command.Catalogue;
import io.rouse.shell.internal.karaf.KarafCommand;
import io.rouse.shell.internal.line.Completion;
import io.rouse.shell.internal.line.Shell;
import io.rouse.shell.internal.script.ScriptServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers the commands to Karaf's shell and to bin/rouse. They stay while core is away, and say so. */
@Component(service = {})
public final class ShellComponent {
    private static final Logger LOG = LoggerFactory.getLogger(ShellComponent.class);

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Operations operations;

    private final Registry registry;
    private final List<KarafCommand> commands;
    private @Nullable ScriptServer scripts;

    @Activate
    public ShellComponent(@Reference SessionFactory sessions) {
        Shell shell = new Shell(this::operations);
        Completion completion = new Completion(this::operations);
        registry = sessions.getRegistry();
        commands = Catalogue.verbs().stream()
                .map(verb -> new KarafCommand(verb, shell, completion))
                .toList();
        Path folder = Path.of(System.getProperty("karaf.data"), "shell");
        try {
            scripts = new ScriptServer(shell, folder);
        } catch (IOException e) {
            LOG.error(
                    "bin/rouse will not work, as no socket can be made in {}: {}. Use bin/client.",
                    folder,
                    e.toString());
        }
        commands.forEach(registry::register);
    }

    @Deactivate
    void close() throws IOException {
        commands.forEach(registry::unregister);
        if (scripts != null) {
            scripts.close();
        }
    }

    private Operations operations() {
        Operations current = operations;
        if (current == null) {
            throw new RouseException(
                    UNAVAILABLE,
                    "Rouse's core is not running. If the node is starting, try again; else see bundle:diag and log:display.");
        }
        return current;
    }
}
