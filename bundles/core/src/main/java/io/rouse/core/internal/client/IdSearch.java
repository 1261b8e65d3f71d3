package io.rouse.core.internal.client;

import io.rouse.core.internal.client.Locator.Located;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Watchdog;
import io.rouse.spi.runtime.Scheduler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks for one id in several stores at once. */
final class IdSearch {
    private IdSearch() {}

    static Optional<Located> read(OpenStore store, String id) {
        return store.store().queries().find(id).map(instance -> new Located(store, instance));
    }

    /** A store that hangs or fails matters only if no other has the instance. */
    static List<Located> among(List<OpenStore> stores, String id, Scheduler scheduler) {
        Map<OpenStore, Optional<Watchdog.Call<Optional<Located>>>> calls = new LinkedHashMap<>();
        stores.forEach(store -> calls.put(store, store.watchdog().begin("find", () -> read(store, id))));
        List<Located> found = new ArrayList<>();
        List<OpenStore> troubled = new ArrayList<>();
        calls.forEach((store, call) -> call.filter(store.watchdog()::await)
                .map(Watchdog.Call::answer)
                .filter(answer -> !answer.isCompletedExceptionally())
                .ifPresentOrElse(answer -> scheduler.await(answer).ifPresent(found::add), () -> troubled.add(store)));
        if (found.stream().allMatch(it -> it.instance().state().isMoved())) {
            troubled.forEach(store ->
                    store.membership().unlessAway(() -> read(store, id)).ifPresent(found::add));
        }
        return found;
    }
}
