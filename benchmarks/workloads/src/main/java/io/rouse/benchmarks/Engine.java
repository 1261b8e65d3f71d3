package io.rouse.benchmarks;

import java.time.Instant;

/** An engine under test. Each call returns once its effect is durable. */
public interface Engine {
    /** Starts three steps in a row, each of which calls {@link Steps#ran}. */
    void startThreeSteps(String id);

    /** Starts an instance that sleeps, calls {@link Steps#woke} and ends. Returns the engine's name for it. */
    String startSleeper(String id, Instant due);

    /** Suspends a sleeper, or does the nearest thing that the engine has. */
    void control(String sleeper);

    /** How many instances the store shows as neither finished nor controlled. */
    long unfinished();

    /** Throws unless the store's records show this many instances as completed, if it keeps any. */
    void checkCompleted(long instances);

    /** Gives the database the statistics that it would have gathered in a longer run. */
    void analyze();
}
