package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Spelling;
import io.rouse.api.operator.SuspendedBy;
import io.rouse.core.internal.activation.Obstacle;
import io.rouse.core.internal.node.Plugins;
import io.rouse.core.internal.schedule.Schedule;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.StoreReport;
import io.rouse.core.internal.store.StoreState;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.Command;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceQuery;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The doctor. Each kind of trouble has a heading in docs/troubleshooting.md. */
final class Examination implements Doctor {
    private static final Duration MOST_SKEW = Duration.ofSeconds(5);
    private static final int MOST_COMMANDS = 10;

    private final Access access;
    private final InstantSource wallClock;

    Examination(Access access, InstantSource wallClock) {
        this.access = access;
        this.wallClock = wallClock;
    }

    @Override
    public List<Finding> examine() {
        access.service().stores().awaitOpen();
        List<StoreReport> reports = access.service().stores().reports();
        List<Finding> findings = new ArrayList<>(ofNode(reports));
        for (StoreReport report : reports) {
            OpenStore store = report.open();
            if (store == null || !store.isReachable()) {
                findings.add(closed(report.name(), report.state(), report.trouble()));
                continue;
            }
            try {
                Stream.of(
                                replaced(store),
                                stuckWork(store),
                                errors(store),
                                commands(store),
                                schedules(store),
                                nodes(store))
                        .forEach(findings::addAll);
            } catch (RouseException e) {
                findings.add(closed(store.name(), StoreState.UNREACHABLE, Errors.describe(e)));
            }
        }
        return findings;
    }

    private List<Finding> ofNode(List<StoreReport> reports) {
        List<Finding> findings = new ArrayList<>();
        access.service()
                .problems()
                .forEach(it -> findings.add(new Finding("configuration", it.source(), it.message(), it.remedy())));
        if (reports.stream().noneMatch(report -> report.names().contains(StoreDefinition.DEFAULT))) {
            findings.add(new Finding(
                    "configuration",
                    "store " + StoreDefinition.DEFAULT,
                    "No discovery strategy defines it.",
                    "Mend its definition, or run: feature:install rouse-discovery-config"));
        }
        Plugins plugins = access.node().plugins();
        for (Object plugin : plugins.all()) {
            plugins.faults()
                    .hang(plugin)
                    .ifPresent(hang -> findings.add(new Finding(
                            "plugin-hangs",
                            "plug-in " + plugin.getClass().getName(),
                            hang,
                            "Mend or remove its bundle. The other plug-ins serve meanwhile.")));
        }
        if (access.node().isDraining()) {
            findings.add(new Finding(
                    "draining",
                    "node " + access.node().id(),
                    "This node takes no work.",
                    "Stop it, or end the drain."));
        }
        access.node().applications().values().stream()
                .filter(application -> !application.managed())
                .forEach(application -> findings.add(new Finding(
                        "application-off",
                        "application " + application.name(),
                        "Its service management is turned off, so its instances are never activated.",
                        "Turn it on in " + application.source() + ".")));
        return findings;
    }

    private static Finding closed(String store, StoreState state, String problem) {
        String subject = "store " + store;
        return switch (state) {
            case NO_PROVIDER ->
                new Finding(
                        "no-provider",
                        subject,
                        problem,
                        "Correct its URL, or install the store and control providers for it.");
            case COPY ->
                new Finding("copied-store", subject, problem, "Serve either the original or the copy, never both.");
            case UNCONFIGURED ->
                new Finding("configuration", subject, problem, "Restore the setting, or run: workflow:forget " + store);
            default ->
                new Finding(
                        "unreachable-store",
                        subject,
                        problem,
                        "Check the database, and its URL and password. Rouse keeps trying.");
        };
    }

    private static List<Finding> replaced(OpenStore store) {
        if (!store.isReplaced()) {
            return List.of();
        }
        long unfinished = count(store, InstanceQuery.where().statuses(InstanceQuery.UNFINISHED));
        long schedules = Schedule.in(store).list().stream()
                .filter(schedule -> !schedule.moved())
                .count();
        return when(
                unfinished + schedules > 0,
                new Finding(
                        "replaced-store",
                        "store " + store.name(),
                        "It was replaced, but holds " + Typed.count(unfinished, "unfinished instance") + " and "
                                + Typed.count(schedules, "schedule") + ".",
                        "Let them finish, move them with workflow:export --move, or run: workflow:forget "
                                + store.name()));
    }

    private List<Finding> stuckWork(OpenStore store) {
        Obstacles obstacles = access.obstacles(store);
        // Counting takes time in proportion, so the sleepers of healthy workflows are left out.
        Set<String> hindered = store.catalogue().refresh().listings().stream()
                .map(Catalogue.Listing::workflow)
                .filter(workflow -> obstacles.of(workflow).isPresent())
                .map(WorkflowKey::name)
                .collect(Collectors.toSet());
        if (hindered.isEmpty()) {
            return List.of();
        }
        InstanceQuery asleep = InstanceQuery.where()
                .workflows(hindered)
                .statuses(Set.of(Status.RUNNABLE, Status.WAITING))
                .build();
        List<Finding> findings = new ArrayList<>();
        Groups.byListing(store, asleep).forEach((listing, count) -> {
            Optional<Obstacle> found = count == 0 ? Optional.empty() : obstacles.of(listing.workflow());
            found.ifPresent(obstacle -> trouble(obstacle.kind())
                    .ifPresent(trouble -> findings.add(new Finding(
                            trouble,
                            "workflow " + listing.workflow(),
                            Typed.count(count, "instance") + " in store " + store.name() + " cannot run. "
                                    + obstacle.reason(),
                            obstacle.remedy()))));
        });
        return List.copyOf(findings);
    }

    /** Empty for what is reported once for the whole node. */
    private static Optional<String> trouble(Obstacle.Kind kind) {
        return switch (kind) {
            case DRAINING, UNMANAGED -> Optional.empty();
            case UNKNOWN_APPLICATION, DISABLED -> Optional.of("application-off");
            case NOT_DEPLOYED -> Optional.of("no-code");
            case NO_TRANSPORT -> Optional.of("no-transport");
            case FAILED -> Optional.of("host-fails");
        };
    }

    private static List<Finding> errors(OpenStore store) {
        long count = count(
                store, InstanceQuery.where().statuses(Set.of(Status.SUSPENDED)).suspendedBy(SuspendedBy.ERROR));
        return when(
                count > 0,
                new Finding(
                        "suspended-by-error",
                        "store " + store.name(),
                        "An error has suspended " + Typed.count(count, "instance") + ".",
                        "Read the reasons with workflow:list --reason error, mend the cause, and resume them."));
    }

    private List<Finding> commands(OpenStore store) {
        long failed = store.queue().count(true);
        List<Finding> findings = new ArrayList<>(when(
                failed > 0,
                new Finding(
                        "failed-command",
                        "store " + store.name(),
                        Typed.count(failed, "command") + " failed " + Command.ATTEMPTS + " times.",
                        "Read the errors with workflow:commands --failed, and retry or drop each.")));
        for (Commands.View command : CommandDesk.views(store, store.queue().list(null, false, MOST_COMMANDS))) {
            if (command.ageMillis() > access.node().settings().commandTimeout().toMillis()) {
                findings.add(
                        new Finding(
                                "stuck-command",
                                "instance " + command.id(),
                                "The command to " + Spelling.label(command.command()) + " it has been pending since "
                                        + command.enqueued()
                                        + (command.node() == null
                                                ? ". No node holds it."
                                                : ". Node " + command.node() + " holds it and owes the command."),
                                command.node() == null
                                        ? "Read its errors with workflow:commands, and this node's log."
                                        : "Read that node's log and check its transport, or stop it so that another takes over."));
            }
        }
        return findings;
    }

    private static List<Finding> schedules(OpenStore store) {
        return Schedule.in(store).list().stream()
                .filter(schedule -> schedule.problem() != null && schedule.fires())
                .map(schedule -> new Finding(
                        "schedule-fails",
                        "schedule " + schedule.plan().name(),
                        "It cannot start its workflow. " + schedule.problem(),
                        "Mend the workflow, or replace the schedule with one whose input fits."))
                .toList();
    }

    private List<Finding> nodes(OpenStore store) {
        Duration skew = Duration.between(store.store().now(), wallClock.instant());
        List<Finding> findings = new ArrayList<>(when(
                skew.abs().compareTo(MOST_SKEW) > 0,
                new Finding(
                        "clock-skew",
                        "store " + store.name(),
                        "This machine's clock is " + skew.abs().toSeconds() + " s "
                                + (skew.isNegative() ? "behind" : "ahead of")
                                + " the store's, which timers and leases follow.",
                        "Keep both clocks right with NTP.")));
        // Those that a transport reaches are this node's own workers.
        Set<UUID> own = access.node().plugins().reachableFrom(access.node().id());
        String machine = access.node().description().machine();
        List<String> neighbours = Peer.in(store).stream()
                .filter(peer -> peer.live()
                        && !own.contains(peer.id())
                        && machine.equals(peer.description().machine()))
                .map(Peer::name)
                .toList();
        findings.addAll(when(
                !neighbours.isEmpty(),
                new Finding(
                        "shared-machine",
                        "store " + store.name(),
                        "Another node on this machine watches it too: " + String.join(", ", neighbours) + ".",
                        "That is safe, but they fail together. Stop one if it was left running by mistake.")));
        return findings;
    }

    private static long count(OpenStore store, InstanceQuery.Builder query) {
        return store.store().queries().count(query.build());
    }

    private static List<Finding> when(boolean troubled, Finding finding) {
        return troubled ? List.of(finding) : List.of();
    }
}
