package io.rouse.core.internal.operator;

import io.rouse.core.internal.schedule.Schedule;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Shelf;
import java.util.List;
import java.util.UUID;

/** The moves out of one store whose export was written to its end with nothing left out, as of one moment. */
final class PastMoves {
    private static final String KIND = "whole-move";

    private final Shelf<Whole> shelf;
    private final List<Whole> all;

    record Whole(UUID id, List<String> schedules) {}

    PastMoves(OpenStore store) {
        shelf = new Shelf<>(store, KIND, Whole.class);
        all = shelf.list();
    }

    boolean contains(UUID move) {
        return all.stream().anyMatch(whole -> whole.id().equals(move));
    }

    boolean took(Schedule schedule) {
        return schedule.moved()
                && all.stream()
                        .anyMatch(whole ->
                                whole.schedules().contains(schedule.plan().name()));
    }

    void add(UUID move, List<Schedule> schedules) {
        shelf.add(
                move.toString(),
                new Whole(move, schedules.stream().map(it -> it.plan().name()).toList()));
    }
}
