package io.rouse.core.internal.node;

import static java.util.Objects.requireNonNull;

import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Watchdog;
import io.rouse.spi.runtime.Scheduler;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches the calls into each plug-in, and logs once each way in which one fails. */
public final class Faults {
    private static final Logger LOG = LoggerFactory.getLogger(Faults.class);

    private final Scheduler scheduler;
    private final Map<Object, Watchdog> watchdogs = new WeakHashMap<>();
    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    private volatile Runnable caughtUp = () -> {};

    Faults(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Sets the one listener, which hears when a plug-in gives an answer that was overdue. */
    public void subscribe(Runnable listener) {
        caughtUp = listener;
    }

    public synchronized Watchdog watchdog(Object plugin) {
        String type = plugin.getClass().getName();
        return watchdogs.computeIfAbsent(
                plugin, key -> new Watchdog(scheduler, question -> hung(type, question), () -> caughtUp.run()));
    }

    /** A sentence about the call that the plug-in is stuck in. */
    public Optional<String> hang(Object plugin) {
        return watchdog(plugin).overdue().map(question -> "It has not returned from " + question + ".");
    }

    /** What the plug-in calls itself, or else its class. */
    public String name(Object plugin, Supplier<String> name) {
        return unlessThrown(plugin, () -> watchdog(plugin).ask("name", name))
                .orElse(plugin.getClass().getName());
    }

    /** Empty if the call throws. */
    public <T> Optional<T> unlessThrown(Object plugin, Supplier<Optional<T>> call) {
        try {
            return requireNonNull(call.get());
        } catch (RuntimeException | LinkageError e) {
            // Only the type is logged: the message may quote a store's URL.
            String fault = plugin.getClass().getName() + " threw "
                    + Errors.cause(e).getClass().getName();
            if (reported.add(fault)) {
                LOG.error("The plug-in {}, and is passed over whenever it does.", fault);
            }
            return Optional.empty();
        }
    }

    private void hung(String type, String question) {
        if (reported.add(type)) {
            LOG.warn("The plug-in {} has not returned from {}, and is passed over until it does.", type, question);
        }
    }
}
