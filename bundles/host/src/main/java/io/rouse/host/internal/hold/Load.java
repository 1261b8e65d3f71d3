package io.rouse.host.internal.hold;

import io.rouse.spi.instance.Snapshot;
import org.jspecify.annotations.Nullable;

/** A hold that waits to be run, with the instance's content if that came with the claim. */
public record Load(Holding holding, @Nullable Snapshot content) {}
