package io.rouse.api.operator;

import java.util.List;

/**
 * A role that somebody holds. A caller may do whatever one of their grants allows.
 *
 * @param holder a user's name, or {@link Tokens#CALLER_PREFIX} and a token's
 * @param stores where it holds; if empty, in every store
 * @param workflows for which it holds; if empty, for every workflow
 * @param payloads whether inputs, results and signals are shown; an administrator always sees them
 */
public record Grant(String holder, Role role, List<String> stores, List<String> workflows, boolean payloads) {
    public Grant {
        stores = stores.stream().distinct().sorted().toList();
        workflows = workflows.stream().distinct().sorted().toList();
        payloads = payloads || role == Role.ADMINISTRATOR;
    }

    /** The role in every store, for every workflow. */
    public static Grant of(String holder, Role role) {
        return new Grant(holder, role, List.of(), List.of(), false);
    }

    @Override
    public String toString() {
        return holder + " as " + Spelling.label(role)
                + (workflows.isEmpty() ? "" : " of " + String.join(", ", workflows))
                + (stores.isEmpty() ? "" : " in " + String.join(", ", stores))
                + (payloads ? ", with payloads" : "");
    }
}
