package io.rouse.spi.lifecycle;

import io.rouse.api.Status;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.payload.Payloads;
import io.rouse.spi.store.Update;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A child's end reaches its parent as a signal, in the commit that ends it, under a name that users cannot send. */
public final class ChildResults {
    private ChildResults() {}

    /** The payload of the signal named by {@link #failed}. */
    public record Ending(Status status, String reason) {}

    public static String completed(String childId) {
        return Payloads.RESERVED + "result " + childId;
    }

    public static String failed(String childId) {
        return Payloads.RESERVED + "failure " + childId;
    }

    /** The signals to send when an instance ends: none if it has no parent. */
    public static List<Update.Outgoing> of(
            Instance child, Status end, @Nullable String reason, byte @Nullable [] result) {
        Instance.Parent parent = child.parent();
        if (parent == null) {
            return List.of();
        }
        String name = end == Status.COMPLETED ? completed(child.id()) : failed(child.id());
        byte[] payload = end == Status.COMPLETED && result != null
                ? result
                : Payloads.INTERNAL.write(new Ending(end, String.valueOf(reason)));
        return List.of(new Update.Outgoing(parent.run(), new Message.Draft(name, name, payload)));
    }
}
