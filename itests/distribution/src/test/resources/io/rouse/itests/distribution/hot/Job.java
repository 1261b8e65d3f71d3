package com.example.job;

import io.rouse.api.*;
import java.time.Duration;
import org.osgi.service.component.annotations.Component;

/** Steps, a timer and a signal, with types of its own for caches to hold on to. */
@Component
@WorkflowType(name = "job")
public class Job implements Workflow<Job.Parcel, Job.Parcel> {
    public record Parcel(int stamps) {}

    public Parcel run(WorkflowContext context, Parcel input) {
        Parcel packed = context.step("pack", Parcel.class, () -> stamp(input));
        context.sleep(Duration.ofMillis(10));
        Parcel extra = context.await("go", Parcel.class);
        Parcel sent = context.step("send", Parcel.class, () -> stamp(packed));
        if (sent.stamps() + extra.stamps() != 4) {
            throw new IllegalStateException("Wrong stamps: " + sent + " and " + extra);
        }
        return sent;
    }

    private static Parcel stamp(Parcel parcel) throws InterruptedException {
        System.setProperty("job.ran", "true");
        Thread.sleep(5);
        return new Parcel(parcel.stamps() + 1);
    }
}
