package io.rouse.api;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What a workflow's body may do. Calls are matched to the journal by position, so a replay gets the same answers. Only
 * the body may call it: a step or another thread may not.
 *
 * <p>A call that waits may unload the instance by throwing an {@link Error}; from then on every call throws it again.
 * Steps and waits throw {@link CanceledException}, once, when the instance is canceled.
 */
@ProviderType
public interface WorkflowContext {
    String instanceId();

    /** Runs a step with the default options of {@link Step}. */
    <T extends @Nullable Object> T step(String name, Class<T> type, Callable<T> body);

    /** Runs a step that has no result, with the default options of {@link Step}. */
    void step(String name, Step.Action body);

    /**
     * Runs the body at least once, and returns when its result is durable. A replay returns the recorded result.
     *
     * @throws StepFailure if the step failed for good; a replay throws the same
     */
    <T extends @Nullable Object> T step(Step<T> step, Step.Body<T> body);

    /** Runs a step beside the body. The instance completes only after it, unless it lost a {@link #first}. */
    <T extends @Nullable Object> Task<T> async(Step<T> step, Step.Body<T> body);

    /** Waits, holding no thread. Time is the store's. */
    void sleep(Duration duration);

    void sleepUntil(Instant time);

    /** A timer that runs from now, for {@link #first}. */
    Task<Instant> timer(Duration duration);

    /**
     * Takes the oldest signal of this name, waiting for one if need be. One that was sent with no payload reads as an
     * empty string, {@code true} or an empty record.
     */
    <T extends @Nullable Object> T await(String signal, Class<T> type);

    /** As {@link #await(String, Class)}, but empty if no signal came in time; a later one stays for the next call. */
    <T> Optional<T> await(String signal, Class<T> type, Duration timeout);

    /** A wait for a signal, for {@link #first}. It takes the signal only when it wins or is asked for its value. */
    <T extends @Nullable Object> Task<T> signal(String name, Class<T> type);

    /** Answers the signal of this name that was taken last, which {@link WorkflowClient#request} waits for. */
    void reply(String signal, @Nullable Object answer);

    /** Starts another workflow in this instance's store. Its task throws {@link ChildFailure} unless it completes. */
    <T extends @Nullable Object> Child.Handle<T> child(Child<T> child, @Nullable Object input);

    /** Waits for every task, and returns their values in order. The first failure in that order is thrown. */
    <T extends @Nullable Object> List<T> all(List<? extends Task<? extends T>> tasks);

    /** Waits until one of the tasks has a value or a failure, and returns that task. The others go on. */
    <T extends Task<?>> T first(List<T> tasks);

    /** Registers a step to run if the instance ends as canceled or failed. They run in reverse order. */
    void compensate(String name, Step.Action undo);

    /** The store's time, recorded. */
    Instant now();

    /** A generator with a recorded seed. It is not fit for secrets. */
    RandomGenerator random();

    /** A random id, recorded. */
    UUID newId();

    /** A logger that is silent during replay and tags each line with the instance. */
    System.Logger log();

    /** Sets an attribute that operators can search by and signals can be addressed to. Null removes it. */
    void attribute(String name, @Nullable String value);

    /** False for an instance that passed this point before the patch was deployed, and true for all others. */
    boolean patched(String patch);

    /**
     * Starts the body over with a new input, an empty journal and the workflow's current version. The id, attributes
     * and signals not yet taken are kept. It never returns: write {@code return context.continueAsNew(input)}.
     */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    <O extends @Nullable Object> O continueAsNew(@Nullable Object input);
}
