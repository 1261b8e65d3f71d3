package io.rouse.core.internal.client;

import io.rouse.core.internal.client.Locator.Located;
import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Watchdog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Looks for one id in several stores at once. */
final class IdSearch {
    private IdSearch() {}

    /**
     * A store that is slow is waited for, since it may have the instance that is meant. One that is away, fails or has
     * been silent for {@code store.wait} matters only if no other has the id.
     */
    static List<Located> among(List<OpenStore> stores, String id, Node node) {
        Map<OpenStore, Optional<Watchdog.Call<Optional<Located>>>> calls = new LinkedHashMap<>();
        for (OpenStore store : stores) {
            calls.put(
                    store, store.watchdog().begin("find", node.settings().storeWait(), () -> Located.read(store, id)));
        }
        List<Located> found = new ArrayList<>();
        List<RuntimeException> troubles = new ArrayList<>();
        calls.forEach((store, call) -> {
            call.ifPresent(begun -> store.membership().awaitUnlessAway(begun.inTime()));
            try {
                node.scheduler().await(answer(store, call)).ifPresent(found::add);
            } catch (RuntimeException e) {
                troubles.add(e);
            }
        });
        if (!troubles.isEmpty()
                && found.stream().allMatch(it -> it.instance().state().isMoved())) {
            throw troubles.get(0);
        }
        return found;
    }

    private static <T> CompletableFuture<T> answer(OpenStore store, Optional<Watchdog.Call<T>> call) {
        return call.map(Watchdog.Call::answer)
                .filter(CompletableFuture::isDone)
                .orElseGet(() -> CompletableFuture.failedFuture(
                        Errors.unavailable("Store " + store.name() + " does not answer, and may have the instance.")));
    }
}
