package io.rouse.host.internal.run;

import io.rouse.api.Child;
import io.rouse.api.Step;
import io.rouse.api.Task;
import io.rouse.api.WorkflowContext;
import io.rouse.host.internal.journal.Call;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Entry.Kind;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.payload.Payloads;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The verbs of a body. Each checks its arguments, takes a position, and leaves waiting to the {@link Waiter}. */
final class Context implements WorkflowContext {
    /** A step that undoes what the body did up to a position. */
    record Compensation(String name, Step.Action undo, long position) {}

    private final Run run;
    private final Waiter waiter;
    private final Limits limits;
    private final Runnable beforeContinuing;
    private final Deque<Compensation> compensations = new ArrayDeque<>(0);
    private final Map<String, Long> lastTaken = new HashMap<>();

    Context(Waiter waiter, Runnable beforeContinuing) {
        this.run = waiter.run();
        this.waiter = waiter;
        this.limits = run.shared.limits();
        this.beforeContinuing = beforeContinuing;
    }

    /** Newest first. */
    Deque<Compensation> compensations() {
        return compensations;
    }

    @Override
    public String instanceId() {
        return run.identity.id();
    }

    @Override
    public <T extends @Nullable Object> T step(String name, Class<T> type, Callable<T> body) {
        return step(Step.of(name, type), attempt -> body.call());
    }

    @Override
    @SuppressWarnings("NullAway") // The only value of Void is null.
    public void step(String name, Step.Action body) {
        step(Step.of(name, Void.class), attempt -> {
            body.run(attempt);
            return null;
        });
    }

    @Override
    public <T extends @Nullable Object> T step(Step<T> step, Step.Body<T> body) {
        return newStep(step, body).await(step.name());
    }

    @Override
    public <T extends @Nullable Object> Task<T> async(Step<T> step, Step.Body<T> body) {
        StepTask<T> task = newStep(step, body);
        waiter.begun(task);
        return task;
    }

    @Override
    public void sleep(Duration duration) {
        newTimer(TimerTask.after(duration)).await("");
    }

    @Override
    public void sleepUntil(Instant time) {
        newTimer(now -> time).await("");
    }

    @Override
    public Task<Instant> timer(Duration duration) {
        return newTimer(TimerTask.after(duration));
    }

    @Override
    public <T extends @Nullable Object> T await(String signal, Class<T> type) {
        return newSignal(Call.SIGNAL, signal, type).await(signal);
    }

    @Override
    public <T> Optional<T> await(String signal, Class<T> type, Duration timeout) {
        if (type == Void.class) {
            throw new IllegalArgumentException(
                    "An Optional cannot hold a Void. Await signal \"" + signal + "\" as a Boolean.");
        }
        SignalTask<T> task = newSignal(Call.TIMED_SIGNAL, signal, type);
        TimerTask timer = TimerTask.set(waiter, signal, TimerTask.after(timeout));
        return waiter.first(List.of(task, timer), signal) == 0 ? Optional.of(task.value()) : Optional.empty();
    }

    @Override
    public <T extends @Nullable Object> Task<T> signal(String name, Class<T> type) {
        return newSignal(Call.SIGNAL, name, type);
    }

    @Override
    public void reply(String signal, @Nullable Object answer) {
        waiter.checkCaller();
        Long number = lastTaken.remove(signal);
        if (number == null) {
            throw new IllegalStateException(
                    "There is no signal \"" + signal + "\" to reply to. Await it first, and reply once.");
        }
        if (!run.isReplaying()) {
            run.unsaved.answer(number, run.code.payloads().write(answer));
        }
    }

    @Override
    public <T extends @Nullable Object> Child.Handle<T> child(Child<T> child, @Nullable Object input) {
        begin(Call.CHILD, limits.name("A workflow's name", child.workflow()));
        return ChildTask.start(waiter, child, input);
    }

    @Override
    public <T extends @Nullable Object> List<T> all(List<? extends Task<? extends T>> tasks) {
        waiter.checkCaller();
        List<T> values = new ArrayList<>(tasks.size());
        for (Task<? extends T> task : tasks) {
            values.add(task.get());
        }
        return values;
    }

    @Override
    public <T extends Task<?>> T first(List<T> tasks) {
        if (tasks.isEmpty()) {
            throw new IllegalArgumentException("There is no first of no tasks.");
        }
        List<Pending> own = new ArrayList<>(tasks.size());
        for (T task : tasks) {
            if (!(task instanceof BodyTask<?> pending) || pending.run != run) {
                throw new IllegalArgumentException("Only tasks that this context made can be waited for.");
            }
            own.add(pending);
        }
        begin(Call.FIRST, "");
        return tasks.get(waiter.first(own, ""));
    }

    @Override
    public void compensate(String name, Step.Action undo) {
        waiter.checkCaller();
        compensations.addFirst(new Compensation(limits.name("A step's name", name), undo, run.position()));
    }

    @Override
    public Instant now() {
        return Instant.ofEpochMilli(
                recorded("time", Long.class, () -> run.live().now().toEpochMilli()));
    }

    @Override
    public RandomGenerator random() {
        // Unlike the newer generators, its algorithm is fixed by its specification, so any JDK replays it.
        return new Random(recorded(
                "seed", Long.class, () -> run.shared.scheduler().random().nextLong()));
    }

    @Override
    public UUID newId() {
        return recorded("id", UUID.class, UUID::randomUUID);
    }

    @Override
    public System.Logger log() {
        return new ReplayLogger(run);
    }

    @Override
    public void attribute(String name, @Nullable String value) {
        waiter.checkCaller();
        limits.name("An attribute's name", name);
        String checked = value == null || value.isBlank() ? null : limits.name("Attribute \"" + name + "\"", value);
        if (!run.isReplaying()) {
            run.unsaved.attribute(name, checked);
        }
    }

    @Override
    public boolean patched(String patch) {
        waiter.checkCaller();
        return run.patched(limits.name("A patch's name", patch));
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <O extends @Nullable Object> O continueAsNew(@Nullable Object input) {
        waiter.checkCaller();
        byte[] payload = run.code.payloads().write(input);
        beforeContinuing.run();
        throw run.exits.continueAsNew(payload);
    }

    private long begin(Call call, String name) {
        waiter.checkCaller();
        return run.begin(call, name);
    }

    private <T extends @Nullable Object> StepTask<T> newStep(Step<T> step, Step.Body<T> body) {
        return new StepTask<>(waiter, begin(Call.STEP, limits.name("A step's name", step.name())), step, body);
    }

    private TimerTask newTimer(UnaryOperator<Instant> dueFromNow) {
        begin(Call.TIMER, "");
        return TimerTask.set(waiter, "", dueFromNow);
    }

    private <T extends @Nullable Object> SignalTask<T> newSignal(Call call, String name, Class<T> type) {
        return new SignalTask<>(waiter, begin(call, limits.signalName(name)), name, type, lastTaken);
    }

    private <T> T recorded(String name, Class<T> type, Supplier<T> source) {
        long position = begin(Call.VALUE, name);
        Entry entry = run.journal.find(position, Kind.VALUE);
        if (entry == null) {
            run.unrecorded(Call.VALUE.describe(name));
            entry = run.record(Kind.VALUE, position, name, Payloads.INTERNAL.write(source.get()));
        }
        return Payloads.INTERNAL.read(entry.data(), type);
    }
}
