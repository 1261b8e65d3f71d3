package io.rouse.spi.store;

import io.rouse.api.Status;
import io.rouse.api.operator.SuspendedBy;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Selects the instances that meet all of its conditions. An empty set or map, or null, is no condition. */
public record InstanceQuery(
        Set<String> ids,
        @Nullable String idPrefix,
        Set<String> workflows,
        @Nullable Integer version,
        Set<Status> statuses,
        @Nullable SuspendedBy suspendedBy,
        Set<UUID> holders,
        @Nullable UUID parent,
        Map<String, String> attributes,
        Range created,
        Range updated,
        Range due) {

    public static final Set<Status> FINISHED = statusesThat(Status::isFinished);
    public static final Set<Status> UNFINISHED = statusesThat(status -> !status.isFinished());

    private static Set<Status> statusesThat(Predicate<Status> test) {
        return Stream.of(Status.values()).filter(test).collect(Collectors.toUnmodifiableSet());
    }

    public static Builder where() {
        return new Builder();
    }

    /** From a time, inclusive, to a time, exclusive. With either bound, an instance that has no such time is out. */
    public record Range(@Nullable Instant from, @Nullable Instant to) {
        public static final Range ANY = new Range(null, null);
    }

    public static final class Builder {
        private Set<String> ids = Set.of();
        private @Nullable String idPrefix;
        private Set<String> workflows = Set.of();
        private @Nullable Integer version;
        private Set<Status> statuses = Set.of();
        private @Nullable SuspendedBy suspendedBy;
        private Set<UUID> holders = Set.of();
        private @Nullable UUID parent;
        private Map<String, String> attributes = Map.of();
        private Range created = Range.ANY;
        private Range updated = Range.ANY;
        private Range due = Range.ANY;

        private Builder() {}

        public Builder ids(Set<String> value) {
            ids = value;
            return this;
        }

        public Builder idPrefix(@Nullable String value) {
            idPrefix = value;
            return this;
        }

        public Builder workflows(Set<String> value) {
            workflows = value;
            return this;
        }

        public Builder version(@Nullable Integer value) {
            version = value;
            return this;
        }

        public Builder statuses(Set<Status> value) {
            statuses = value;
            return this;
        }

        public Builder suspendedBy(@Nullable SuspendedBy value) {
            suspendedBy = value;
            return this;
        }

        public Builder holders(Set<UUID> value) {
            holders = value;
            return this;
        }

        public Builder parent(@Nullable UUID value) {
            parent = value;
            return this;
        }

        public Builder attributes(Map<String, String> value) {
            attributes = value;
            return this;
        }

        public Builder created(Range value) {
            created = value;
            return this;
        }

        public Builder updated(Range value) {
            updated = value;
            return this;
        }

        public Builder due(Range value) {
            due = value;
            return this;
        }

        public InstanceQuery build() {
            return new InstanceQuery(
                    ids,
                    idPrefix,
                    workflows,
                    version,
                    statuses,
                    suspendedBy,
                    holders,
                    parent,
                    attributes,
                    created,
                    updated,
                    due);
        }
    }
}
