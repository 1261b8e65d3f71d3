package io.rouse.host.internal.run;

import io.rouse.api.Child;
import io.rouse.api.ChildFailure;
import io.rouse.api.Status;
import io.rouse.host.internal.hold.Holding;
import io.rouse.host.internal.journal.Call;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.lifecycle.ChildResults;
import io.rouse.spi.payload.Payloads;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A child workflow. Its start is committed with the entry that records it, and its end comes as a message. */
final class ChildTask<T extends @Nullable Object> extends InboxTask<T> implements Child.Handle<T> {
    /** Leaves room for the suffix within the default limit on ids, however deep children nest. */
    private static final int PARENT_PREFIX = 100;

    private final String id;
    private final Type type;

    private ChildTask(Waiter waiter, long position, Child<T> child, String id) {
        super(waiter, position, child.workflow());
        this.id = id;
        this.type = child.type();
    }

    /** Starts the child of the current position, or finds it started. */
    static <T extends @Nullable Object> ChildTask<T> start(Waiter waiter, Child<T> child, @Nullable Object input) {
        Run run = waiter.run();
        long position = run.position();
        waiter.pass(Call.CHILD.describe(child.workflow()), Kind.CHILD, () -> create(run, child, input));
        Entry started = Objects.requireNonNull(run.journal.find(position, Kind.CHILD));
        return new ChildTask<>(waiter, position, child, Payloads.INTERNAL.read(started.data(), String.class));
    }

    private static void create(Run run, Child<?> child, @Nullable Object input) {
        Holding holding = run.live();
        WorkflowKey workflow = holding.persistently(() -> holding.session().currentVersion(child.workflow()))
                .orElseThrow(run::end)
                .orElseThrow(() -> run.exits.suspend("It starts a child of the workflow \"" + child.workflow()
                        + "\", which is unknown. Deploy that workflow, and resume it."));
        byte[] payload = run.code.payloads().write(input);
        String id = newId(run);
        Instant now = holding.now();
        Instance.Parent parent = new Instance.Parent(run.identity.run(), child.attached());
        run.unsaved.child(Snapshot.of(
                Instance.create(
                        RunKeys.next(now, run.shared.scheduler().random()),
                        id,
                        workflow,
                        State.initial(Status.RUNNABLE, now),
                        parent,
                        now),
                payload));
        run.record(Kind.CHILD, run.position(), child.workflow(), Payloads.INTERNAL.write(id));
    }

    /** The run's random part keeps it apart from the children of an earlier parent with the same id. */
    private static String newId(Run run) {
        String parent = run.identity.id();
        int prefix = parent.offsetByCodePoints(0, Math.min(PARENT_PREFIX, parent.codePointCount(0, parent.length())));
        return parent.substring(0, prefix) + "." + run.identity.run().toString().substring(24) + "-"
                + (run.journal.lastNumber() + 1);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    @Nullable
    Message next() {
        Message result = run.inbox.oldest(ChildResults.completed(id));
        return result != null ? result : run.inbox.oldest(ChildResults.failed(id));
    }

    @Override
    T valueOf(Message message) {
        if (message.name().equals(ChildResults.failed(id))) {
            ChildResults.Ending ending = Payloads.INTERNAL.read(message.payload(), ChildResults.Ending.class);
            throw new ChildFailure(id, ending.status(), ending.reason());
        }
        return run.parse(message.payload(), type, "the result of " + describe());
    }

    @Override
    public String describe() {
        return "child " + id;
    }
}
