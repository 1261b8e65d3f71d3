package io.rouse.core.internal.operator;

import io.rouse.api.Json;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Spelling;
import io.rouse.core.internal.activation.Obstacle;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.Command;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.payload.SnapshotJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the instances of one store to operators. It serves one call. */
final class Views {
    private static final long NO_ROWS = Long.MAX_VALUE;
    private static final int MOST_COMMANDS = 20;

    private final Access access;
    private final OpenStore store;
    private final Obstacles obstacles;

    Views(Access access, OpenStore store) {
        this.access = access;
        this.store = store;
        obstacles = access.obstacles(store);
    }

    InstanceView brief(Instance instance) {
        return view(instance, null, null, null, Map.of(), List.of());
    }

    /** Reads the instance anew, without its journal. */
    InstanceView full(Instance seen) {
        return full(store.store()
                .queries()
                .read(seen.run(), NO_ROWS, NO_ROWS)
                .orElseThrow(() -> Errors.deleted(seen.id())));
    }

    InstanceView full(Snapshot snapshot) {
        Instance instance = snapshot.instance();
        Instance.Parent parent = instance.parent();
        String parentId = parent == null
                ? null
                : store.store().queries().findRuns(List.of(parent.run())).stream()
                        .map(Instance::id)
                        .findFirst()
                        .orElse(null);
        boolean shown = access.showsPayloads(store, instance.workflow().name());
        List<String> notes = notes(instance);
        if (!shown) {
            notes.add("Its input, result and signals are hidden: no grant of yours shows payloads.");
        }
        return view(
                instance,
                shown ? SnapshotJson.inline(snapshot.input()) : null,
                shown ? SnapshotJson.inline(snapshot.result()) : null,
                parentId,
                new TreeMap<>(snapshot.attributes()),
                notes);
    }

    /** The pending and the failed. */
    List<Command> commands(Instance instance) {
        return Stream.of(false, true)
                .flatMap(failed -> store.queue().list(instance.run(), failed, MOST_COMMANDS).stream())
                .toList();
    }

    private InstanceView view(
            Instance instance,
            @Nullable Json input,
            @Nullable Json result,
            @Nullable String parent,
            Map<String, String> attributes,
            List<String> notes) {
        State state = instance.state();
        UUID holder = instance.holder();
        return new InstanceView(
                instance.id(),
                instance.workflow().name(),
                instance.workflow().version(),
                state.status(),
                state.reason() != null
                        ? state.reason()
                        : obstacle(instance).map(Obstacle::reason).orElse(null),
                result,
                holder == null ? null : holder.toString(),
                store.name(),
                instance.run(),
                state.suspendedBy(),
                state.cancelRequested(),
                state.status().isFinished() ? null : state.waitsFor(),
                state.due(),
                instance.created(),
                instance.updated(),
                input,
                parent,
                attributes,
                notes);
    }

    private Optional<Obstacle> obstacle(Instance instance) {
        return instance.state().status().isFinished() || instance.holder() != null
                ? Optional.empty()
                : obstacles.of(instance.workflow());
    }

    private List<String> notes(Instance instance) {
        List<String> notes = new ArrayList<>();
        State state = instance.state();
        Optional<Obstacle> obstacle = obstacle(instance);
        situation(instance).ifPresent(notes::add);
        if (state.cancelRequested() && !state.status().isFinished()) {
            notes.add(obstacle.isPresent() ? "Its cancel waits for its code to run." : "It is being canceled.");
        }
        obstacle.ifPresent(it -> notes.add(it.reason() + " " + it.remedy()));
        commands(instance).forEach(command -> notes.add(note(command)));
        return notes;
    }

    private static Optional<String> situation(Instance instance) {
        State state = instance.state();
        String what = Objects.requireNonNullElse(state.waitsFor(), state.due() == null ? "a signal" : "a timer");
        return Optional.ofNullable(
                switch (state.status()) {
                    case WAITING ->
                        "It waits for " + what + (state.due() == null ? "." : ", and wakes at " + state.due() + ".");
                    case RUNNABLE ->
                        "It has been ready to run since " + state.due() + ", and waits for a host to load it.";
                    case SUSPENDED ->
                        instance.holder() == null
                                ? "It stays suspended until it is resumed. Its timers and signals are kept."
                                : "A step that had begun is finishing; no other starts until it is resumed.";
                    case FAILED -> "Once the cause is mended, it can be retried.";
                    default -> null;
                });
    }

    private static String note(Command command) {
        String what = "A command to " + Spelling.label(command.order().kind()) + " it, from "
                + command.order().caller().name() + " at " + command.enqueued();
        List<String> errors = command.errors();
        return what
                + (command.failed() ? ", has failed" : ", is pending")
                + (errors.isEmpty() ? "." : ". The last error: " + errors.get(errors.size() - 1));
    }
}
