package io.rouse.core.internal.node;

import io.rouse.core.internal.support.Beats;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.store.Catalogue;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** This process, as all of its stores see it. Each boot is a new node. */
public final class Node {
    private final UUID id;
    private final Scheduler scheduler;
    private final CoreSettings settings;
    private final String machine = machineName();
    private final Plugins plugins;
    private final Beats beats;
    private final AtomicReference<@Nullable LocalHosts> hosts = new AtomicReference<>();
    private final AtomicLong deployments = new AtomicLong();

    private volatile Cached deployed = new Cached(0, Deployed.NONE);
    private volatile Map<String, ApplicationDefinition> applications = Map.of();
    private volatile boolean draining;

    private record Cached(long asOf, Deployed workflows) {}

    public Node(UUID id, Scheduler scheduler, CoreSettings settings) {
        this.id = id;
        this.scheduler = scheduler;
        this.settings = settings;
        plugins = new Plugins(scheduler);
        beats = new Beats(scheduler);
    }

    public UUID id() {
        return id;
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public Beats beats() {
        return beats;
    }

    public CoreSettings settings() {
        return settings;
    }

    public Plugins plugins() {
        return plugins;
    }

    public Optional<LocalHosts> hosts() {
        return Optional.ofNullable(hosts.get());
    }

    public void setHosts(LocalHosts present) {
        hosts.set(present);
        deploymentsChanged();
    }

    public void unsetHosts(LocalHosts gone) {
        hosts.compareAndSet(gone, null);
        deploymentsChanged();
    }

    public void deploymentsChanged() {
        deployments.incrementAndGet();
    }

    public Deployed deployed() {
        long now = deployments.get();
        Cached cached = deployed;
        if (cached.asOf() != now) {
            cached = new Cached(now, hosts().map(it -> new Deployed(it.hosts())).orElse(Deployed.NONE));
            deployed = cached;
        }
        return cached.workflows();
    }

    /** The applications that are discovered or configured, by name. */
    public Map<String, ApplicationDefinition> applications() {
        return applications;
    }

    public void setApplications(Map<String, ApplicationDefinition> byName) {
        applications = byName;
    }

    public boolean isDraining() {
        return draining;
    }

    public void setDraining(boolean value) {
        draining = value;
    }

    public NodeDescription description() {
        return new NodeDescription(
                settings.nodeName().isEmpty() ? machine : settings.nodeName(),
                machine,
                ProcessHandle.current().pid(),
                deployed().all().stream().map(Catalogue.Listing::workflow).toList(),
                draining);
    }

    private static String machineName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }
}
