package io.rouse.api.operator;

import org.osgi.annotation.versioning.ConsumerType;

/** Hears how far a long call has come. What it throws ends the call. */
@ConsumerType
public interface Progress {
    Progress NONE = (done, total) -> {};

    /** The total is as of the start, so it may be missed or passed. */
    void reached(long done, long total);
}
