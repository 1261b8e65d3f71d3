package io.rouse.core.internal.operator;

import io.rouse.api.operator.Transfer;
import io.rouse.core.internal.store.OpenStore;
import java.util.ArrayList;
import java.util.List;

/** What an export or import has done so far. */
final class Score {
    private static final int MOST_PROBLEMS = 100;

    long instances;
    long schedules;
    long present;

    private final List<String> problems = new ArrayList<>();
    private long failed;

    void failed(long count, String why) {
        failed += count;
        if (problems.size() < MOST_PROBLEMS) {
            problems.add(why);
        }
    }

    Transfer.Summary summary(OpenStore store) {
        return new Transfer.Summary(store.name(), instances, schedules, present, failed, problems);
    }
}
