package io.rouse.api.operator;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Stores, nodes, hosts, plug-ins and applications: their states, and the reasons for them. */
@ProviderType
public interface Farm {
    List<Store> stores();

    /** Stops serving a store whose definition was replaced or removed. Its data is untouched. */
    void forget(String store);

    /** The nodes that have a lease in each store. */
    Page<Node> nodes();

    /** Has this node hand its work over and take no more, and returns when it and its workers hold nothing. */
    void drain();

    /** Has this node take work again. */
    void undrain();

    /** What this node can host. */
    List<Host> hosts();

    /** Returns if the caller may see figures of the whole node, such as its metrics. */
    void monitor();

    List<Plugin> plugins();

    List<Application> applications();

    /** Stops activating the application's instances, on all nodes, without changing them. */
    void disable(String application);

    void enable(String application);

    /** Moves the application onto its changed store now, and returns when its present worker serves no more. */
    void recycle(String application);

    /** The state is {@code open} if the store is served; the database holds no password. */
    record Store(
            String name,
            String state,
            String database,
            String source,
            @Nullable String reason) {}

    /**
     * One node's lease in one store.
     *
     * @param name its machine and process
     * @param state "live", "draining" or "expired"
     * @param self whether it is the node that answers
     * @param held how many instances it has loaded
     */
    record Node(
            String id,
            String name,
            String store,
            String state,
            boolean self,
            long held,
            Instant joined,
            Instant expires) {}

    /** The state is {@code running} or {@code stopped}. */
    record Host(
            String workflow,
            int version,
            String state,
            String application,
            int loaded,
            @Nullable String reason) {}

    /** The kind is {@code store}, {@code control}, {@code transport} or {@code discovery}. */
    record Plugin(
            String kind,
            String name,
            String state,
            @Nullable String reason) {}

    /** The state is {@code enabled}, {@code disabled}, {@code unmanaged} or {@code waiting}. */
    record Application(
            String name,
            String state,
            @Nullable String store,
            String source,
            @Nullable String reason) {}
}
