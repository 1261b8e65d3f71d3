package io.rouse.host.internal;

import io.rouse.api.OnCompletion;
import io.rouse.api.OnError;
import io.rouse.api.RouseException;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowType;
import io.rouse.host.internal.run.Policy;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.Claim;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A workflow that this process can host: its settings, and the way to its code. */
public final class Deployment {
    /** Gives the workflow's object when its host starts, and takes it back when the host stops. */
    public interface Source {
        Workflow<?, ?> acquire();

        default void release() {}
    }

    private static final String PREFIX = WorkflowType.PREFIX_;

    private final Catalogue.Listing listing;
    private final int concurrency;
    private final int rate;
    private final OnError onError;
    private final OnCompletion onCompletion;
    private final Source source;

    /** Throws {@link RouseException} if a property is missing or malformed. */
    public Deployment(Map<String, ?> serviceProperties, Source source) {
        Settings properties = new Settings(serviceProperties);
        String name =
                Limits.DEFAULTS.name("The property workflow.name", properties.read(PREFIX + "name", "", text -> text));
        this.listing = new Catalogue.Listing(
                new WorkflowKey(name, properties.read(PREFIX + "version", 1, Integer::parseUnsignedInt)),
                properties.read(PREFIX + "application", "", text -> text));
        this.concurrency = properties.read(PREFIX + "concurrency", 0, Integer::parseUnsignedInt);
        this.rate = properties.read(PREFIX + "rate", 0, Integer::parseUnsignedInt);
        this.onError = properties.read(PREFIX + "onError", OnError.SUSPEND, text -> OnError.valueOf(upper(text)));
        this.onCompletion =
                properties.read(PREFIX + "onCompletion", OnCompletion.KEEP, text -> OnCompletion.valueOf(upper(text)));
        this.source = source;
    }

    public static Deployment of(Map<String, ?> serviceProperties, Workflow<?, ?> workflow) {
        return new Deployment(serviceProperties, () -> workflow);
    }

    /** Reads the settings from the class's {@link WorkflowType}. */
    public static Deployment of(Workflow<?, ?> workflow) {
        return of(properties(workflow), workflow);
    }

    /** The service properties that the class's {@link WorkflowType} stands for. */
    public static Map<String, Object> properties(Workflow<?, ?> workflow) {
        WorkflowType type = workflow.getClass().getAnnotation(WorkflowType.class);
        if (type == null) {
            throw new RouseException(
                    RouseException.Kind.INVALID,
                    workflow.getClass().getName() + " has no name. Annotate it with @WorkflowType(name = \"...\").");
        }
        return Map.of(
                PREFIX + "name", type.name(),
                PREFIX + "version", type.version(),
                PREFIX + "application", type.application(),
                PREFIX + "concurrency", type.concurrency(),
                PREFIX + "rate", type.rate(),
                PREFIX + "onError", type.onError(),
                PREFIX + "onCompletion", type.onCompletion());
    }

    public Catalogue.Listing listing() {
        return listing;
    }

    public WorkflowKey key() {
        return listing.workflow();
    }

    Source source() {
        return source;
    }

    /** Whether only the store can tell if another instance may run. */
    boolean isLimited() {
        return concurrency > 0 || rate > 0;
    }

    Claim claim(int room) {
        return new Claim(key(), room, concurrency, rate);
    }

    Policy policy(StoreSession session, Duration timeToUnload) {
        ApplicationDefinition application = listing.application().isEmpty()
                ? null
                : session.application(listing.application()).orElse(null);
        if (application == null) {
            return new Policy(onError, onCompletion, timeToUnload);
        }
        return new Policy(
                Objects.requireNonNullElse(application.onError(), onError),
                Objects.requireNonNullElse(application.onCompletion(), onCompletion),
                Objects.requireNonNullElse(application.timeToUnload(), timeToUnload));
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
