package io.rouse.testkit;

import io.rouse.api.operator.SuspendedBy;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.State;
import io.rouse.spi.store.InstanceQueries;
import io.rouse.spi.store.InstanceQuery;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why an instance that a test waits for is not going to get there. */
record Outlook(InstanceQueries queries) {
    private static final int MOST_NAMED = 10;
    private static final InstanceQuery BROKEN =
            InstanceQuery.where().suspendedBy(SuspendedBy.ERROR).build();

    /** Fails the test if an error has suspended the instance or one of its descendants. */
    void failIfBroken(Instance instance) {
        for (Instance broken : queries.list(BROKEN, null, Integer.MAX_VALUE)) {
            if (descends(broken, instance.run())) {
                throw new AssertionError(describe(broken));
            }
        }
    }

    /** The error that says what the instance and its unfinished descendants wait for. */
    AssertionError stuck(Instance instance, String verdict) {
        return new AssertionError("Instance " + instance.id() + " " + verdict + ".\n" + describeFamily(instance));
    }

    private String describeFamily(Instance instance) {
        InstanceQuery children = InstanceQuery.where()
                .parent(instance.run())
                .statuses(InstanceQuery.UNFINISHED)
                .build();
        return Stream.concat(
                        Stream.of(describe(instance)),
                        queries.list(children, null, MOST_NAMED).stream().map(this::describeFamily))
                .collect(Collectors.joining("\n"));
    }

    private boolean descends(Instance instance, UUID ancestor) {
        Instance.Parent parent = instance.parent();
        return instance.run().equals(ancestor)
                || (parent != null
                        && queries.findRuns(List.of(parent.run())).stream().anyMatch(it -> descends(it, ancestor)));
    }

    private static String describe(Instance instance) {
        State state = instance.state();
        String subject = "Instance " + instance.id() + " of " + instance.workflow();
        return switch (state.status()) {
            case SUSPENDED -> subject + " is suspended: " + state.reason();
            case WAITING -> subject + " waits for " + state.waitsFor() + ".";
            default -> subject + " is " + state.status().label() + ".";
        };
    }
}
