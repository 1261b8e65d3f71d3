package io.rouse.core.internal.command;

import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.lifecycle.Verdict;
import java.util.concurrent.CompletableFuture;

/**
 * A command on its way. Both futures may complete on a store's thread, so what is chained to them must not block.
 *
 * @param accepted completes when the command is durable; fails with {@code NOT_FOUND} if there is no such instance
 * @param verdict completes when any node has carried it out; fails if {@code accepted} does, or if the command fails
 *     for good or is dropped. It has no time limit: cancel it to stop waiting, and the command still goes on.
 */
public record Submission(CompletableFuture<ControlQueue.Enqueued> accepted, CompletableFuture<Verdict> verdict) {}
