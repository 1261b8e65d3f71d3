package io.rouse.transport.pipe.internal.wire;

import static java.util.Objects.requireNonNull;

import io.rouse.api.RouseException;
import io.rouse.spi.control.Command;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.runtime.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one frame carries. Any request may be repeated, and any may be answered by {@link Refused}. */
public sealed interface Message {
    /** Asks for {@link Serving}, and does not keep the worker from being idle. */
    record Ping() implements Message {}

    /**
     * Has the worker run the application, anew if it ran it otherwise. The answer is {@link Serving}.
     *
     * @param settings the node's own
     */
    record Serve(
            ApplicationDefinition application,
            List<StoreDefinition> stores,
            Map<String, String> settings,
            Duration idleTimeout)
            implements Message {
        private static final Duration HOST_STOP = Duration.ofSeconds(10);
        private static final Duration CLOSING = Duration.ofSeconds(20);

        public Serve {
            requireNonNull(application);
            requireNonNull(idleTimeout);
            stores = List.copyOf(stores);
            settings = Map.copyOf(settings);
        }

        /** How long the worker may take to finish its steps and close its stores. */
        public Duration stopLimit() {
            try {
                return new Settings(settings)
                        .duration("host.stop.timeout", HOST_STOP)
                        .plus(CLOSING);
            } catch (RouseException badSetting) {
                return HOST_STOP.plus(CLOSING);
            }
        }
    }

    /** The answer is {@link Done}. */
    record Activate(UUID store, WorkflowKey workflow) implements Message {
        public Activate {
            requireNonNull(store);
            requireNonNull(workflow.name());
        }
    }

    /** The answer is {@link Executed}. */
    record Execute(UUID store, Command command) implements Message {
        public Execute {
            Stream.of(
                            store,
                            command.run(),
                            command.order().kind(),
                            command.order().caller().name())
                    .forEach(part -> requireNonNull(part));
        }
    }

    /** Has the worker hand its instances back and close its stores. The answer is {@link Done}. */
    record Stop() implements Message {}

    /** The node is the worker's own id in its stores, or null while it serves nothing. */
    record Serving(@Nullable UUID node, List<LocalHosts.Host> hosts) implements Message {
        public static final Serving NOTHING = new Serving(null, List.of());

        public Serving {
            hosts = List.copyOf(hosts);
            hosts.forEach(host -> requireNonNull(host.workflow().workflow().name()));
        }
    }

    /** The verdict is null if the worker does not hold the instance. */
    record Executed(@Nullable Verdict verdict) implements Message {}

    record Done() implements Message {}

    record Refused(RouseException.Kind kind, String message) implements Message {
        public Refused {
            requireNonNull(kind);
            requireNonNull(message);
        }
    }
}
