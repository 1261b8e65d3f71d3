package io.rouse.core.internal.store;

import io.rouse.core.internal.node.Faults;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.node.Ranked;
import io.rouse.core.internal.support.Watchdog;
import io.rouse.spi.discovery.StoreDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the best provider of one kind for one store. Each is asked once, and its answer counts even if it is late. */
final class Candidates<P> {
    private final Node node;
    private final Ranked<P> providers;
    private final BiPredicate<P, StoreDefinition> accepts;
    private final Map<P, Watchdog.Call<Boolean>> calls = new HashMap<>();
    private @Nullable StoreDefinition asked;
    private @Nullable String silence;

    Candidates(Node node, Ranked<P> providers, BiPredicate<P, StoreDefinition> accepts) {
        this.node = node;
        this.providers = providers;
        this.accepts = accepts;
    }

    /** The provider in use, if there is one, is not asked. It waits a moment for each that is asked anew. */
    Optional<P> best(StoreDefinition definition, @Nullable P inUse) {
        List<P> present = providers.all();
        calls.keySet().retainAll(definition.equals(asked) ? present : List.<P>of());
        asked = definition;
        silence = null;
        for (P provider : present) {
            if (provider.equals(inUse) || isAcceptedBy(provider, definition)) {
                return Optional.of(provider);
            }
        }
        return Optional.empty();
    }

    /** A sentence about a provider that the last search passed over because it has not answered. */
    Optional<String> silence() {
        return Optional.ofNullable(silence);
    }

    private boolean isAcceptedBy(P provider, StoreDefinition definition) {
        Faults faults = node.plugins().faults();
        Watchdog watchdog = faults.watchdog(provider);
        Watchdog.Call<Boolean> call = Optional.ofNullable(calls.get(provider))
                .or(() -> watchdog.begin(
                        "accepts(store " + definition.name() + ")", () -> accepts.test(provider, definition)))
                .orElse(null);
        if (call != null) {
            calls.put(provider, call);
        }
        if (call == null || !watchdog.await(call)) {
            silence = "The plug-in " + provider.getClass().getName() + " has not said whether it accepts "
                    + definition.database() + ".";
            return false;
        }
        if (call.answer().isCompletedExceptionally()) {
            calls.remove(provider);
        }
        return faults.unlessThrown(provider, () -> Optional.of(call.answer().join()))
                .orElse(false);
    }
}
