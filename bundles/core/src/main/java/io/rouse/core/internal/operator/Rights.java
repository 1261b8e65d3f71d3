package io.rouse.core.internal.operator;

import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Role;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A caller's grants, or those of them that bear on a question. */
record Rights(List<Grant> grants) {
    static final Rights ALL = all("");

    static Rights all(String holder) {
        return new Rights(List.of(Grant.of(holder, Role.ADMINISTRATOR)));
    }

    Rights as(Role role) {
        return those(grant -> grant.role().includes(role));
    }

    /** Those that hold in the store with these names. */
    Rights in(Collection<String> storeNames) {
        return those(grant -> grant.stores().isEmpty() || !Collections.disjoint(grant.stores(), storeNames));
    }

    Rights toPayloads() {
        return those(Grant::payloads);
    }

    boolean isEmpty() {
        return grants.isEmpty();
    }

    boolean isUnlimited() {
        return grants.stream()
                .anyMatch(grant -> grant.stores().isEmpty() && grant.workflows().isEmpty());
    }

    boolean coversAllWorkflows() {
        return grants.stream().anyMatch(grant -> grant.workflows().isEmpty());
    }

    /** What belongs to no workflow is covered only where all are. */
    boolean covers(@Nullable String workflow) {
        return coversAllWorkflows()
                || (workflow != null
                        && grants.stream().anyMatch(grant -> grant.workflows().contains(workflow)));
    }

    /** Whether all that a query's condition on workflows can match is covered. */
    boolean coversEach(Set<String> condition) {
        return condition.isEmpty() ? coversAllWorkflows() : condition.stream().allMatch(this::covers);
    }

    /** What is left of a query's condition on workflows, if anything is. */
    Optional<Set<String>> narrow(Set<String> condition) {
        return coversAllWorkflows()
                ? Optional.of(condition)
                : Queries.both(
                        condition,
                        grants.stream()
                                .flatMap(grant -> grant.workflows().stream())
                                .collect(Collectors.toSet()));
    }

    private Rights those(Predicate<Grant> test) {
        return new Rights(grants.stream().filter(test).toList());
    }
}
