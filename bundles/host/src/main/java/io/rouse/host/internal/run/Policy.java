package io.rouse.host.internal.run;

import io.rouse.api.OnCompletion;
import io.rouse.api.OnError;
import java.time.Duration;

/** The settings of a workflow, after its application's have overridden its own. */
public record Policy(OnError onError, OnCompletion onCompletion, Duration timeToUnload) {}
