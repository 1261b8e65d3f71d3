package io.rouse.core.internal.operator;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.Started;
import io.rouse.api.operator.Page;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Spelling;
import io.rouse.core.internal.client.Homes;
import io.rouse.core.internal.client.Sender;
import io.rouse.core.internal.schedule.Schedule;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.core.internal.support.Rounds;
import io.rouse.core.internal.support.Shelf;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.payload.Payloads;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds, changes and lists schedules. */
final class ScheduleDesk implements Schedules {
    /** What a schedule adds to its name to make an instance's id, at most. */
    private static final String LONGEST_SUFFIX = "-manual-123456789012";

    private final Access access;
    private final Sender sender;
    private final Rounds firing;

    private record Found(OpenStore store, Schedule schedule) {
        String name() {
            return schedule.plan().name();
        }
    }

    ScheduleDesk(Access access, Sender sender, Rounds firing) {
        this.access = access;
        this.sender = sender;
        this.firing = firing;
    }

    @Override
    public View create(Definition definition, boolean replace) {
        Schedule.Plan plan = plan(definition);
        String storeName = definition.store() == null ? null : access.storeName(definition.store());
        Homes.Destination to = access.destination(plan.workflow(), null, storeName);
        OpenStore store = to.store();
        sender.checkInput(to.workflow().workflow(), plan.input());
        Schedule fresh = Schedule.from(plan, store.store().now(), false, null);
        if (fresh.next() == null) {
            throw Errors.invalid("\"" + plan.cron() + "\" names no time that will ever come.");
        }
        for (Found other : all(access.span(List.of()))) {
            if (other.name().equals(plan.name())
                    && !other.store().equals(store)
                    && !other.schedule().moved()) {
                throw Errors.conflict("Schedule " + plan.name() + " exists in store "
                        + other.store().name() + ". Delete it first.");
            }
        }
        if (!Schedule.in(store).add(plan.name(), fresh)) {
            return change(new Found(store, fresh), "replace", stored -> {
                access.require(store, stored.plan().workflow());
                return replaced(stored, fresh, replace);
            });
        }
        return noted(new Found(store, fresh), "create");
    }

    @Override
    public Page<View> list() {
        Span span = access.span(List.of());
        return span.whole(all(span).stream()
                .filter(this::reaches)
                .map(this::view)
                .sorted(Comparator.comparing(View::name))
                .toList());
    }

    @Override
    public View show(String name) {
        return view(find(name));
    }

    @Override
    public View pause(String name) {
        return change(find(name), "pause", stored -> stored.withPaused(true));
    }

    @Override
    public View resume(String name) {
        Found found = find(name);
        Instant now = found.store().store().now();
        return change(found, "resume", stored -> {
            checkNotMoved(stored);
            return stored.paused() ? stored.withPaused(false).past(now) : stored;
        });
    }

    @Override
    public Started trigger(String name) {
        Found found = find(name);
        checkNotMoved(found.schedule());
        String id = found.name() + "-manual-" + UUID.randomUUID().toString().substring(24);
        Started started = sender.start(found.schedule().plan().start(id, found.store()));
        access.trail()
                .noteMessage(
                        found.store(),
                        "start",
                        found.schedule().plan().workflow(),
                        id,
                        started.created(),
                        "schedule " + found.name());
        change(found, "trigger", stored -> stored.started(id));
        return started;
    }

    @Override
    public void delete(String name) {
        Found found = find(name);
        if (Schedule.in(found.store()).delete(found.name())) {
            noted(found, "delete");
        }
    }

    /** Throws {@link RouseException} if the plan could never fire. */
    static void check(Schedule.Plan plan, Limits limits) {
        int room = limits.nameLength() - LONGEST_SUFFIX.length();
        if (limits.name("A schedule's name", plan.name()).length() > room) {
            throw Errors.invalid("A schedule's name has at most " + room + " characters, since ids are made from it.");
        }
        limits.name("A workflow's name", plan.workflow());
        plan.times();
    }

    private Schedule.Plan plan(Definition definition) {
        Limits limits = access.node().settings().limits();
        Schedule.Plan plan = new Schedule.Plan(
                definition.name(),
                definition.workflow(),
                definition.cron().strip(),
                zone(definition.zone()),
                definition.overlap() == null
                        ? Overlap.SKIP
                        : Spelling.choose("overlap policy", definition.overlap(), Overlap.class),
                definition.catchUp() == null
                        ? CatchUp.LATEST
                        : Spelling.choose("catch-up policy", definition.catchUp(), CatchUp.class),
                Shelf.asStored(new Json(Payloads.text(new Payloads(limits).write(definition.input())))));
        check(plan, limits);
        return plan;
    }

    private static String zone(@Nullable String typed) {
        if (typed == null) {
            return "UTC";
        }
        try {
            return ZoneId.of(typed.strip()).getId();
        } catch (DateTimeException e) {
            return Spelling.choose("time zone", typed.replace(' ', '_'), new TreeSet<>(ZoneId.getAvailableZoneIds()));
        }
    }

    private static Schedule replaced(Schedule stored, Schedule fresh, boolean replace) {
        checkNotMoved(stored);
        if (stored.plan().equals(fresh.plan())) {
            return stored;
        }
        if (!replace) {
            throw Errors.conflict(
                    "Schedule " + stored.plan().name() + " exists, and differs. Replace it, or choose another name.");
        }
        return new Schedule(fresh.plan(), stored.paused(), fresh.next(), stored.last(), false, null, false);
    }

    private static void checkNotMoved(Schedule schedule) {
        if (schedule.moved()) {
            throw Errors.conflict("Schedule " + schedule.plan().name()
                    + " was moved to another store. To have it here again, delete it and import the export.");
        }
    }

    private View change(Found found, String action, UnaryOperator<Schedule> change) {
        Schedule changed = Schedule.in(found.store())
                .change(found.name(), change)
                .orElseThrow(() -> Errors.notFound("Schedule " + found.name() + " was deleted."));
        return noted(new Found(found.store(), changed), action);
    }

    private View noted(Found found, String action) {
        firing.wake(found.store());
        Schedule.Plan plan = found.schedule().plan();
        access.trail()
                .note(found.store(), action + "-schedule", plan.workflow(), null, plan.name() + ": " + plan.cron());
        return view(found);
    }

    /** Where two stores have the name, it means the one that was not moved away; NAME@STORE means either. */
    private Found find(String typed) {
        List<Found> all = new ArrayList<>(all(access.span(List.of())));
        // One that is out of reach is refused if it is named exactly, and is never suggested.
        if (all.stream().noneMatch(found -> found.name().equals(typed) && reaches(found))) {
            all.stream()
                    .filter(found -> found.name().equals(typed))
                    .forEach(found -> access.require(
                            found.store(), found.schedule().plan().workflow()));
        }
        all.removeIf(found -> !reaches(found));
        Optional<Found> exact = all.stream()
                .filter(found -> typed.equals(found.name() + "@" + found.store().name()))
                .findFirst();
        if (exact.isPresent()) {
            return exact.get();
        }
        String name =
                Typed.existing("schedule", typed, all.stream().map(Found::name).toList());
        List<Found> named = all.stream()
                .filter(found -> found.name().equals(name))
                .sorted(Comparator.comparing(found -> found.schedule().moved()))
                .toList();
        if (named.size() > 1 && !named.get(1).schedule().moved()) {
            throw Errors.conflict("Schedule " + name + " is in more than one store. Call it " + name + "@STORE.");
        }
        return named.get(0);
    }

    private static List<Found> all(Span span) {
        return span.gather(store -> Schedule.in(store).list().stream()
                .map(schedule -> new Found(store, schedule))
                .toList());
    }

    private boolean reaches(Found found) {
        return access.rightsIn(found.store()).covers(found.schedule().plan().workflow());
    }

    private View view(Found found) {
        Schedule schedule = found.schedule();
        Schedule.Plan plan = schedule.plan();
        return new View(
                plan.name(),
                plan.workflow(),
                plan.cron(),
                plan.zone(),
                plan.overlap(),
                plan.catchUp(),
                access.showsPayloads(found.store(), plan.workflow()) ? plan.input() : null,
                found.store().name(),
                !schedule.fires(),
                schedule.fires() ? schedule.next() : null,
                schedule.last(),
                schedule.moved() ? "It was moved to another store." : schedule.problem());
    }
}
