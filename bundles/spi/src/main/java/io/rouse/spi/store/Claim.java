package io.rouse.spi.store;

import io.rouse.spi.instance.WorkflowKey;

/**
 * How many instances of one workflow a host has room for. The limits count all nodes and all versions of its name.
 *
 * @param concurrency the most that may be held at once, or 0 for no limit
 * @param rate the most that may be claimed in a second, or 0 for no limit
 */
public record Claim(WorkflowKey workflow, int room, int concurrency, int rate) {}
