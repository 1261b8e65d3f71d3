package io.rouse.core.internal.client;

import io.rouse.core.internal.node.Node;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.Stores;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.payload.Limits;
import java.util.List;
import java.util.stream.Stream;

/** Which stores a search can ask. */
record Reach(Node node, Stores stores) {
    /** Never empty: with no store open, it throws why {@code default} is not. */
    List<OpenStore> awaitOpen() {
        List<OpenStore> open = stores.awaitOpen();
        return open.isEmpty() ? List.of(stores.named(StoreDefinition.DEFAULT)) : open;
    }

    static String inFlux(String store) {
        return "Store " + store + " was opening or closing just then. Try again.";
    }

    OpenStore named(String store) {
        return stores.named(limits().name("A store's name", store));
    }

    /** One that is known to be away is not asked, unless it is the only one: it would hold every call up. */
    static Stream<OpenStore> reachable(List<OpenStore> stores) {
        return stores.stream().filter(store -> stores.size() == 1 || store.isReachable());
    }

    Limits limits() {
        return node.settings().limits();
    }
}
