package io.rouse.core.internal.operator;

import io.rouse.core.internal.activation.Obstacle;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.spi.instance.WorkflowKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds what keeps a workflow's instances in one store from running anywhere in the farm. It serves one call. */
final class Obstacles {
    private final OpenStore store;
    private final UUID self;
    private final Function<WorkflowKey, Optional<String>> whyAbsent;
    private final Map<WorkflowKey, Optional<Obstacle>> found = new HashMap<>();
    private @Nullable List<Peer> peers;

    Obstacles(OpenStore store, UUID self, Function<WorkflowKey, Optional<String>> whyAbsent) {
        this.store = store;
        this.self = self;
        this.whyAbsent = whyAbsent;
    }

    Optional<Obstacle> of(WorkflowKey workflow) {
        return found.computeIfAbsent(
                workflow,
                key -> store.activator()
                        .obstacle(key)
                        .filter(obstacle -> !isLocal(obstacle) || !runsElsewhere(key))
                        .map(obstacle ->
                                obstacle.kind() == Obstacle.Kind.NOT_DEPLOYED ? absent(key, obstacle) : obstacle));
    }

    private static boolean isLocal(Obstacle obstacle) {
        return obstacle.kind() != Obstacle.Kind.DISABLED && obstacle.kind() != Obstacle.Kind.FAILED;
    }

    private boolean runsElsewhere(WorkflowKey workflow) {
        if (peers == null) {
            peers = Peer.in(store);
        }
        return peers.stream()
                .anyMatch(peer -> !peer.id().equals(self)
                        && peer.has(workflow)
                        && !peer.description().draining());
    }

    private Obstacle absent(WorkflowKey workflow, Obstacle here) {
        return whyAbsent
                .apply(workflow)
                .map(why -> new Obstacle(here.kind(), why, "Start the bundle that provides what it lacks."))
                .orElse(new Obstacle(here.kind(), "The code of " + workflow + " is not deployed.", here.remedy()));
    }
}
