package io.rouse.spi.discovery;

import java.util.List;

/**
 * All that one strategy knows.
 *
 * @param stores where several have one name, the first is in force. A later one with a data source and the same {@code
 *     source} as before keeps the store that it was served until that is empty.
 */
public record Findings(List<StoreDefinition> stores, List<ApplicationDefinition> applications, List<Problem> problems) {
    public static final Findings NONE = new Findings(List.of(), List.of(), List.of());

    public Findings {
        stores = List.copyOf(stores);
        applications = List.copyOf(applications);
        problems = List.copyOf(problems);
    }

    /**
     * Something that an operator should mend. No part holds a password.
     *
     * @param source where it is, such as a file and line
     */
    public record Problem(String source, String message, String remedy) {}
}
