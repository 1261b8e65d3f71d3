package io.rouse.benchmarks;

/** One of the ways in which users reach Rouse. Payloads are JSON, and a prefix selects instances by their ids. */
public interface Door {
    void start(String workflow, String id);

    /** Starts an instance and returns its result. */
    int run(String workflow, String input);

    /** Sends the signal {@code ask} and returns the reply. */
    int ask(String id, String payload);

    /** Adds a yearly schedule, triggers it and deletes it. Returns the id of the instance that it started. */
    String schedule(String name, String workflow);

    /** Reads every match, and returns their number. */
    int list(String prefix);

    /** Returns how many instances the command changed. Only {@code delete} is forced. */
    int command(String command, String prefix);

    String export(String prefix);

    /** Returns how many instances it added. */
    int restore(String lines);
}
