package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Transfer;
import io.rouse.core.internal.catalogue.StoreCatalogue;
import io.rouse.core.internal.schedule.Schedule;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.State;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.JsonForm;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceWriter;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one export into a store. A bad line is reported with its number, and the others go on. */
final class Import {
    private static final int BATCH = 500;
    private static final int BATCH_CHARACTERS = 8 << 20;

    private final Access access;
    private final OpenStore store;
    private final JsonForm form;
    private final Limits limits;
    private final Score score = new Score();
    private final Map<UUID, Numbered> batch = new LinkedHashMap<>();
    private long batchCharacters;
    private long lines;
    private boolean begun;
    private boolean ended;

    private record Numbered(int line, Snapshot snapshot, List<Order> commands) {}

    Import(Access access, OpenStore store, JsonForm form) {
        this.access = access;
        this.store = store;
        this.form = form;
        limits = access.node().settings().limits();
    }

    Transfer.Summary read(InputStream in) {
        try {
            JsonForm.split(in, this::line);
            if (begun && !ended) {
                score.failed(1, "The export has no last line, so it was cut short. Export again, and import that.");
            }
        } catch (RouseException e) {
            if (Errors.isOutage(e)) {
                throw e;
            }
            if (!begun) {
                throw notAnExport(" " + Errors.describe(e));
            }
            score.failed(1, Errors.describe(e) + ". Nothing after that was read.");
        }
        if (!begun) {
            throw notAnExport(" It is empty.");
        }
        flush();
        return score.summary(store);
    }

    private void line(int number, String text) {
        if (!begun) {
            begin(text.startsWith("{") ? form.read(text, ExportLine.class).rouse() : null);
            return;
        }
        try {
            take(number, form.read(text, ExportLine.class), text.length());
        } catch (RouseException e) {
            refuse(number, e);
        }
        lines++;
    }

    private void begin(@Nullable Integer format) {
        if (format == null || format != ExportLine.FORMAT) {
            throw Errors.invalid("Its first line is not {\"rouse\":" + ExportLine.FORMAT + "}.");
        }
        begun = true;
        lines = 1;
    }

    private void take(int number, ExportLine line, int length) {
        ended = line.end() != null;
        if (line.instance() != null) {
            instance(new Numbered(number, line.instance().snapshot(), commands(line)), length);
        } else if (line.workflow() != null) {
            workflow(line.workflow());
        } else if (line.schedule() != null) {
            schedule(line.schedule());
        } else if (line.rouse() != null) {
            // Exports may be joined end to end.
            begin(line.rouse());
            lines = 0;
        } else if (line.end() == null) {
            throw Errors.invalid("It holds no instance, workflow or schedule.");
        } else if (line.end() != lines) {
            throw Errors.invalid(
                    "The export had " + line.end() + " lines before this one, but the file has " + lines + ".");
        }
    }

    private static List<Order> commands(ExportLine line) {
        List<Order> orders = Objects.requireNonNullElse(line.commands(), List.of());
        for (Order order : orders) {
            if (order == null
                    || order.kind() == null
                    || order.caller() == null
                    || order.caller().name() == null) {
                throw Errors.invalid("A command lacks its kind or its caller.");
            }
        }
        return orders;
    }

    private void enqueue(Numbered numbered) {
        Instance instance = numbered.snapshot().instance();
        for (Order order : numbered.commands()) {
            access.await(access.service()
                    .submit(store, instance.id(), instance.run(), order)
                    .accepted());
        }
    }

    private void workflow(ExportLine.Version version) {
        WorkflowKey key = new WorkflowKey(limits.name("A workflow's name", version.name()), version.version());
        String application = Objects.requireNonNullElse(version.application(), "");
        StoreCatalogue catalogue = store.catalogue();
        if (catalogue.recent().listing(key).isEmpty()) {
            catalogue.register(List.of(new Catalogue.Listing(key, application)));
        }
        if (version.pinned() && !catalogue.recent().policies().pins().containsKey(key.name())) {
            catalogue.policies().pin(key);
        }
        if (version.disabled()) {
            catalogue.policies().disable(application);
        }
    }

    private void schedule(Schedule schedule) {
        Schedule.Plan plan = schedule.plan();
        if (plan == null
                || Stream.of(plan.cron(), plan.zone(), plan.overlap(), plan.catchUp(), plan.input())
                        .anyMatch(Objects::isNull)) {
            throw Errors.invalid("The schedule lacks a part of its plan.");
        }
        ScheduleDesk.check(plan, limits);
        flush();
        for (OpenStore other : others()) {
            if (schedule.fires()
                    && Schedule.in(other)
                            .get(plan.name())
                            .filter(Schedule::fires)
                            .isPresent()) {
                throw Errors.conflict("Schedule " + plan.name() + " still fires in store " + other.name()
                        + ". Export it with --move.");
            }
        }
        if (Schedule.in(store).add(plan.name(), schedule)) {
            score.schedules++;
        } else if (Schedule.in(store)
                .get(plan.name())
                .filter(it -> it.plan().equals(plan) && it.moved() == schedule.moved())
                .isPresent()) {
            score.present++;
        } else {
            throw Errors.conflict("Store " + store.name() + " has a schedule " + plan.name()
                    + " that differs or was moved away. Delete it to import this one.");
        }
    }

    private void instance(Numbered numbered, int length) {
        Instance instance = numbered.snapshot().instance();
        limits.name("An instance id", instance.id());
        State state = instance.state();
        if (state.status() == Status.RUNNING || (state.status() == Status.RUNNABLE && state.due() == null)) {
            throw Errors.invalid(
                    "Instance " + instance.id() + " is in a state that no export writes, and would never run.");
        }
        if (store.catalogue().recent().listing(instance.workflow()).isEmpty()) {
            throw Errors.invalid("No line before it lists the workflow " + instance.workflow() + ".");
        }
        Instance.Parent parent = instance.parent();
        if (batch.containsKey(instance.run()) || (parent != null && batch.containsKey(parent.run()))) {
            flush();
        }
        batch.put(instance.run(), numbered);
        batchCharacters += length;
        if (batch.size() >= BATCH || batchCharacters >= BATCH_CHARACTERS) {
            flush();
        }
    }

    private void flush() {
        if (batch.isEmpty()) {
            return;
        }
        store.store().queries().findRuns(List.copyOf(batch.keySet())).forEach(this::present);
        for (OpenStore other : others()) {
            other.store().queries().findRuns(List.copyOf(batch.keySet())).forEach(twin -> refuseTwin(twin, other));
        }
        Map<Numbered, CompletableFuture<InstanceWriter.Created>> writes = new LinkedHashMap<>();
        batch.values().forEach(numbered -> writes.put(numbered, store.store().create(numbered.snapshot())));
        batch.clear();
        batchCharacters = 0;
        writes.forEach((numbered, write) -> {
            try {
                if (access.await(write) != InstanceWriter.Created.CREATED) {
                    throw Errors.conflict("Store " + store.name() + " has another instance with the id "
                            + numbered.snapshot().instance().id() + ".");
                }
                enqueue(numbered);
                score.instances++;
            } catch (RouseException e) {
                refuse(numbered.line(), e);
            }
        });
    }

    private void refuseTwin(Instance twin, OpenStore other) {
        State incoming = Objects.requireNonNull(batch.get(twin.run()))
                .snapshot()
                .instance()
                .state();
        if (!twin.state().status().isFinished()) {
            leaveOut(
                    twin,
                    "is still unfinished in store " + other.name() + ", and would run in both. Export it with --move.");
        } else if (!twin.state().isMoved() && !incoming.status().isFinished()) {
            leaveOut(twin, "has since finished in store " + other.name() + ", and would run again.");
        }
    }

    private void present(Instance stored) {
        Numbered numbered = Objects.requireNonNull(batch.get(stored.run()));
        if (stored.state().isMoved() && !numbered.snapshot().instance().state().isMoved()) {
            leaveOut(
                    stored,
                    "was moved out of this store. Name the store that it goes to; or, to have it back, delete it here first.");
        } else {
            batch.remove(stored.run());
            // An import may have broken off between an instance and its commands.
            if (!numbered.commands().isEmpty()
                    && stored.state().lastCommand()
                            == numbered.snapshot().instance().state().lastCommand()
                    && !Queries.hasCommands(store, stored.run())) {
                enqueue(numbered);
            }
            score.present++;
        }
    }

    private void leaveOut(Instance instance, String why) {
        Numbered numbered = Objects.requireNonNull(batch.remove(instance.run()));
        refuse(numbered.line(), Errors.conflict("Instance " + instance.id() + " " + why));
    }

    private List<OpenStore> others() {
        return access.service().stores().open().stream()
                .filter(other -> !other.equals(store) && other.isReachable())
                .toList();
    }

    private void refuse(int line, RouseException why) {
        if (Errors.isOutage(why)) {
            throw why;
        }
        score.failed(1, "Line " + line + ": " + Errors.describe(why));
    }

    private static RouseException notAnExport(String why) {
        return Errors.invalid("This is not an export that this release can read." + why);
    }
}
