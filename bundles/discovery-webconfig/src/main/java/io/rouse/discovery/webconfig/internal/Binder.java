package io.rouse.discovery.webconfig.internal;

import io.rouse.api.OnCompletion;
import io.rouse.api.OnError;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.Findings.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which database an application means, and with which settings. */
final class Binder {
    private static final String DEFAULT_NAME = "DefaultSqlWorkflowInstanceStoreConnectionString";
    private static final Duration DEFAULT_UNLOAD = Duration.ofMinutes(1);

    /** How sure it is that a folder is an application. */
    enum Standing {
        /** It is below a site and has a Web.config. */
        APPLICATION,
        /** It is one only if a store or its connection string was written for it. */
        CANDIDATE,
        /** A candidate whose behaviour may be meant for the applications below it, which define the name. */
        PARENT
    }

    private final Merged merged;
    private final Tree tree;
    private final Path folder;
    private final Overrides overrides;
    private final Consumer<Problem> warnings;

    Binder(Merged merged, Tree tree, Path folder, Overrides overrides, Consumer<Problem> warnings) {
        this.merged = merged;
        this.tree = tree;
        this.folder = folder;
        this.overrides = overrides;
        this.warnings = warnings;
    }

    /** Empty if the folder has no store. */
    Optional<Binding> bind(String name, Standing standing) {
        if (standing != Standing.APPLICATION && !merged.hasOwnStoreSettings()) {
            return Optional.empty();
        }
        List<Merged.Behavior> behaviors = behaviorsInUse();
        Database chosen = null;
        boolean own = standing == Standing.APPLICATION;
        for (Merged.Behavior behavior : behaviors) {
            Merged.Setting store = behavior.setting(Merged.STORE).orElseThrow();
            Optional<Merged.Setting> connection = connection(store, standing);
            if (connection.isEmpty()) {
                return Optional.empty();
            }
            own |= store.own() || connection.get().own();
            Database database = database(connection.get().element());
            if (chosen != null && !chosen.name().equals(database.name())) {
                throw store.element()
                        .refuse(
                                "Its behaviours name two databases, " + chosen.name() + " and " + database.name()
                                        + ", but an application has one store.",
                                "Name one database in both, or split the application.");
            }
            chosen = chosen == null || database.protection() > chosen.protection() ? database : chosen;
        }
        return chosen == null || !own
                ? Optional.empty()
                : Optional.of(new Binding(application(name, chosen, behaviors), chosen));
    }

    /** Those with a store that its services use; else the nameless one; else, with no service listed, its own. */
    private List<Merged.Behavior> behaviorsInUse() {
        Map<String, Merged.Behavior> all = merged.behaviors();
        List<Merged.Behavior> durable = all.values().stream()
                .filter(behavior -> behavior.setting(Merged.STORE).isPresent())
                .toList();
        if (durable.isEmpty()) {
            merged.requireLegible(Section.Kind.BEHAVIORS);
            return durable;
        }
        Collection<Element> services = merged.services();
        Set<Merged.Behavior> used = new HashSet<>();
        for (Element service : services) {
            String name = service.text("behaviorConfiguration");
            Merged.Behavior behavior = all.get(name);
            if (behavior != null) {
                used.add(behavior);
            } else if (!name.isEmpty()) {
                merged.requireLegible(Section.Kind.BEHAVIORS);
                throw service.refuse("No behaviour is named " + name + ".", "Add it, or mend behaviorConfiguration.");
            }
        }
        return Stream.<Predicate<Merged.Behavior>>of(
                        used::contains,
                        behavior -> behavior.equals(all.get("")),
                        behavior -> services.isEmpty()
                                && behavior.setting(Merged.STORE).orElseThrow().own())
                .map(rule -> durable.stream().filter(rule).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The element that holds the store's connection string. */
    private Optional<Merged.Setting> connection(Merged.Setting store, Standing standing) {
        Element element = store.element();
        String written = element.text("connectionStringName");
        if (!element.text("connectionString").isEmpty()) {
            if (!written.isEmpty()) {
                throw element.refuse(
                        "The store has both a connectionString and a connectionStringName.", "Keep one of them.");
            }
            return Optional.of(store);
        }
        String name = written.isEmpty() ? DEFAULT_NAME : written;
        if (name.contains("=")) {
            throw element.refuse(
                    "The connectionStringName holds a connection string, not a name.",
                    "Call the attribute connectionString.");
        }
        Optional<Merged.Setting> found = merged.connectionString(name);
        if (found.isEmpty() && standing != Standing.PARENT) {
            throw element.refuse(
                    "No connection string is named " + name + ".",
                    "Add it to <connectionStrings>, in the application's Web.config or one above.");
        }
        return found;
    }

    private Database database(Element element) {
        ConnectionString string = ConnectionString.in(element);
        Database database = Dialects.database(string, tree, folder);
        if (database.obstacle() != null && !overrides.redirects(database.name())) {
            throw string.refuse(
                    database.obstacle(),
                    "Mend the connection string, or set store." + database.name() + ".url to a JDBC URL in "
                            + Overrides.FILE + ".");
        }
        return database;
    }

    private ApplicationDefinition application(String name, Database database, List<Merged.Behavior> behaviors) {
        return new ApplicationDefinition(
                name,
                database.name(),
                merged.attribute(Section.Kind.SERVICE_MANAGEMENT, "enabled", Values::flag)
                        .orElse(true),
                merged.attribute(Section.Kind.HTTP_RUNTIME, "delayNotificationTimeout", Values::seconds)
                        .orElse(Duration.ZERO),
                agreed(behaviors, "workflowUnhandledException", "action", Binder::onError, OnError.SUSPEND),
                agreed(behaviors, Merged.STORE, "instanceCompletionAction", Binder::onCompletion, null),
                agreed(behaviors, "workflowIdle", "timeToUnload", Values::timeSpan, DEFAULT_UNLOAD),
                folder.toString());
    }

    /** @param omitted what the element means without the attribute */
    private <T> @Nullable T agreed(
            List<Merged.Behavior> behaviors,
            String element,
            String attribute,
            Function<String, T> parser,
            @Nullable T omitted) {
        List<Optional<T>> values = behaviors.stream()
                .map(behavior -> behavior.element(element)
                        .flatMap(found -> found.value(attribute, parser).or(() -> Optional.ofNullable(omitted))))
                .distinct()
                .toList();
        if (values.size() == 1) {
            return values.get(0).orElse(null);
        }
        warnings.accept(new Problem(
                behaviors.get(0).element(Merged.STORE).orElseThrow().source(),
                "Its behaviours differ in " + element + " " + attribute + ", so none of their values applies.",
                "Give each behaviour that has a store the same value."));
        return null;
    }

    private static OnCompletion onCompletion(String text) {
        return switch (Element.fold(text)) {
            case "deleteall" -> OnCompletion.DELETE;
            case "deletenothing" -> OnCompletion.KEEP;
            default -> throw new IllegalArgumentException("Give DeleteAll or DeleteNothing.");
        };
    }

    private static OnError onError(String text) {
        return switch (Element.fold(text)) {
            case "abandonandsuspend" -> OnError.SUSPEND;
            case "abandon" -> OnError.RETRY;
            case "cancel" -> OnError.CANCEL;
            case "terminate" -> OnError.TERMINATE;
            default -> throw new IllegalArgumentException("Give AbandonAndSuspend, Abandon, Cancel or Terminate.");
        };
    }
}
