package io.rouse.api;

import java.lang.reflect.Type;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** A step's name, result type and options. By default it has {@link Retry#DEFAULT} and 15 minutes for each attempt. */
public record Step<T extends @Nullable Object>(String name, Type type, Retry retry, Duration timeout) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(15);

    public Step {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("The timeout of step \"" + name + "\" must be positive, not " + timeout);
        }
    }

    public static <T> Step<T> of(String name, Class<T> type) {
        return new Step<>(name, type, Retry.DEFAULT, DEFAULT_TIMEOUT);
    }

    public static <T> Step<T> of(String name, TypeOf<T> type) {
        return new Step<>(name, type.type(), Retry.DEFAULT, DEFAULT_TIMEOUT);
    }

    public Step<T> retry(Retry policy) {
        return new Step<>(name, type, policy, timeout);
    }

    /** An attempt that takes longer is interrupted and counts as failed. */
    public Step<T> timeout(Duration limit) {
        return new Step<>(name, type, retry, limit);
    }

    /**
     * One try at a step.
     *
     * @param number counts the failed attempts before it, from 1
     * @param key is the same for every attempt and for no other step: give it to the services that the step calls
     */
    public record Attempt(int number, String key) {}

    @ConsumerType
    @FunctionalInterface
    public interface Body<T extends @Nullable Object> {
        T run(Attempt attempt) throws Exception;
    }

    @ConsumerType
    @FunctionalInterface
    public interface Action {
        void run(Attempt attempt) throws Exception;
    }
}
