package com.example.load;

import io.rouse.api.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import org.osgi.service.component.annotations.*;

/**
 * Starts, commands and signals jobs while the system property load.on is set. It repeats each call until that is
 * acknowledged and never after, so whatever Rouse loses leaves a job unfinished. Its progress is in system
 * properties, which outlive a refresh.
 */
@Component(immediate = true)
public class Load {
    private enum Call { START, SUSPEND, CHECK, RESUME, SIGNAL }

    private static final List<Call> PLAIN = List.of(Call.START, Call.SIGNAL);
    private static final List<List<Call>> SCRIPTS = List.of(PLAIN, List.of(Call.values()), List.of(Call.values()));

    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean stopped;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile WorkflowClient client;

    @Activate
    void activate() {
        for (int i = 0; i < SCRIPTS.size(); i++) {
            int worker = i;
            threads.add(new Thread(() -> work(worker), "load-" + worker));
        }
        threads.forEach(Thread::start);
    }

    @Deactivate
    void deactivate() throws InterruptedException {
        stopped = true;
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private void work(int worker) {
        List<Call> script = SCRIPTS.get(worker);
        String progress = "load.calls." + worker;
        boolean inDoubt = true;
        for (; !stopped; LockSupport.parkNanos(Boolean.getBoolean("load.light") ? 50_000_000 : 10_000_000)) {
            int done = Integer.getInteger(progress, 0);
            int job = done / script.size();
            if (done % script.size() == 0 && !inDoubt && !Boolean.getBoolean("load.on")) {
                System.setProperty("load.rested." + worker, String.valueOf(job));
                continue;
            }
            System.clearProperty("load.rested." + worker);
            Call call = script.get(done % script.size());
            try {
                make(call, "job-" + worker + "-" + job);
            } catch (RouseException e) {
                // A call that was carried out but not acknowledged conflicts with its repetition.
                if (!inDoubt || e.kind() != RouseException.Kind.CONFLICT) {
                    if (e.kind() == RouseException.Kind.CONFLICT || e.kind() == RouseException.Kind.INVALID) {
                        System.setProperty("load.fault", call + ": " + e);
                    }
                    System.setProperty("load.error", call + ": " + e);
                    inDoubt = true;
                    continue;
                }
            } catch (RuntimeException e) {
                System.setProperty("load.fault", call + ": " + e);
                continue;
            }
            inDoubt = false;
            System.setProperty(progress, String.valueOf(done + 1));
        }
    }

    private void make(Call call, String id) {
        WorkflowClient rouse = client;
        if (rouse == null) {
            throw new RouseException(RouseException.Kind.UNAVAILABLE, "There is no client service.");
        }
        switch (call) {
            case START -> rouse.start("job", id, Map.of("stamps", 1));
            case SUSPEND -> rouse.suspend(id);
            case CHECK -> {
                Status status = rouse.status(id);
                if (status != Status.SUSPENDED) {
                    throw new IllegalStateException(id + " is " + status + " after it was suspended");
                }
            }
            case RESUME -> rouse.resume(id);
            case SIGNAL -> rouse.signal(Address.id(id), Signal.of("go", Map.of("stamps", 1)).key("once"));
        }
    }
}
