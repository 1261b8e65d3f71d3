package io.rouse.spi.store;

import io.rouse.spi.instance.WorkflowKey;
import java.time.Instant;
import java.util.UUID;
import org.osgi.annotation.versioning.ProviderType;

/** Hears of commits. An event only hastens a poll, so it may be lost, repeated or merged. No method blocks. */
@ProviderType
public interface StoreListener {
    /** A write or claim through this object left an instance of the workflow to be claimed at that time. */
    void runnable(WorkflowKey workflow, Instant due);

    /** An update through this object finished, suspended or deleted the instance, or answered one of its signals. */
    void settled(UUID run);

    /** Either may have happened out of this object's sight, as on another node. */
    void changedElsewhere();
}
