package io.rouse.core.internal.activation;

import io.rouse.spi.instance.WorkflowKey;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs why due work is not run, once for each change. */
final class ObstacleLog {
    private static final Logger LOG = LoggerFactory.getLogger(Activator.class);
    private static final String LINE = "Instances of {} wait in store {}. {} {}";

    private final String store;
    private final Map<WorkflowKey, Obstacle> logged = new HashMap<>();

    ObstacleLog(String store) {
        this.store = store;
    }

    synchronized void held(WorkflowKey workflow, Obstacle obstacle) {
        if (obstacle.equals(logged.get(workflow))) {
            return;
        }
        // One missing transport is one error, however many workflows it holds back.
        boolean firstWithoutTransport =
                obstacle.kind() == Obstacle.Kind.NO_TRANSPORT && !logged.containsValue(obstacle);
        logged.put(workflow, obstacle);
        if (firstWithoutTransport) {
            LOG.error(LINE, workflow, store, obstacle.reason(), obstacle.remedy());
        } else if (obstacle.kind() == Obstacle.Kind.FAILED) {
            LOG.warn(LINE, workflow, store, obstacle.reason(), obstacle.remedy());
        } else {
            LOG.info(LINE, workflow, store, obstacle.reason(), obstacle.remedy());
        }
    }

    synchronized void activated(WorkflowKey workflow) {
        if (logged.remove(workflow) != null) {
            LOG.info("Instances of {} in store {} go on.", workflow, store);
        }
    }

    synchronized void forget(Predicate<WorkflowKey> workflows) {
        logged.keySet().removeIf(workflows);
    }
}
