package io.rouse.host.internal.run;

import io.rouse.spi.payload.Limits;
import io.rouse.spi.runtime.Scheduler;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * What all the instances on a node share.
 *
 * @param codeThreads run bodies and steps
 * @param spareThreads for parallel steps, beyond the one that each instance may always run
 */
public record Shared(
        Scheduler scheduler,
        Executor codeThreads,
        Limits limits,
        Parking parking,
        Quarantine quarantine,
        Semaphore spareThreads) {}
