package io.rouse.core.internal.support;

import io.rouse.core.internal.ManagementService;
import io.rouse.core.internal.store.OpenStore;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Repeats a task in each open store, each on its own, so that a store that hangs delays no other. */
public final class Rounds {
    private static final Duration FOLLOW = Duration.ofSeconds(1);

    private final ManagementService service;
    private final String name;
    private final Round round;
    private final Job following;
    private final Map<OpenStore, Job> jobs = new HashMap<>();
    private boolean stopped;

    /** It may block, and returns the delay until its next run in that store. */
    public interface Round {
        Duration run(OpenStore store);
    }

    /** Starts at once. The name follows "Cannot" in the log. */
    public Rounds(ManagementService service, String name, Round round) {
        this.service = service;
        this.name = name;
        this.round = round;
        following = Job.of(service.node().scheduler(), name, () -> {
            follow();
            return FOLLOW;
        });
        following.wake();
    }

    public synchronized void wake(OpenStore store) {
        follow();
        Optional.ofNullable(jobs.get(store)).ifPresent(Job::wake);
    }

    public synchronized void stop() {
        stopped = true;
        following.cancel();
        follow();
    }

    private synchronized void follow() {
        List<OpenStore> open = stopped ? List.of() : service.stores().open();
        Set<OpenStore> closed = new HashSet<>(jobs.keySet());
        for (OpenStore store : open) {
            if (!closed.remove(store)) {
                Job job =
                        Job.of(service.node().scheduler(), name + " in store " + store.name(), () -> round.run(store));
                jobs.put(store, job);
                job.wake();
            }
        }
        closed.forEach(store -> Objects.requireNonNull(jobs.remove(store)).cancel());
    }
}
