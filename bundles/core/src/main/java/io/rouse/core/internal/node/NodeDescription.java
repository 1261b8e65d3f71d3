package io.rouse.core.internal.node;

import io.rouse.api.RouseException;
import io.rouse.core.internal.support.OwnJson;
import io.rouse.spi.instance.WorkflowKey;
import java.util.List;
import java.util.Optional;

/** What a node tells the others about itself, as the text of its lease. */
public record NodeDescription(String name, String machine, long pid, List<WorkflowKey> workflows, boolean draining) {
    /** Empty if the text is not a description, as that of another program may not be. */
    public static Optional<NodeDescription> parse(String json) {
        try {
            return Optional.of(OwnJson.read(json, NodeDescription.class));
        } catch (RouseException e) {
            return Optional.empty();
        }
    }

    public NodeDescription {
        if (name == null || machine == null) {
            throw new IllegalArgumentException("A node has a name and a machine");
        }
        workflows = List.copyOf(workflows);
    }

    public String json() {
        return OwnJson.write(this);
    }
}
