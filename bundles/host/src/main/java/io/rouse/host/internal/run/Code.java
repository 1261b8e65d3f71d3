package io.rouse.host.internal.run;

import io.rouse.api.Workflow;
import io.rouse.spi.payload.Limits;
import io.rouse.spi.payload.Payloads;
import java.lang.reflect.Type;
import java.util.concurrent.atomic.AtomicInteger;

/** A workflow that has been instantiated, with the JSON mapping for its classes and a count of the patches that it lacked. */
public record Code(Workflow<?, ?> workflow, Type inputType, Payloads payloads, AtomicInteger patchMisses) {
    public static Code of(Workflow<?, ?> workflow, Limits limits) {
        Payloads payloads = new Payloads(limits);
        return new Code(
                workflow, payloads.typeArgument(workflow.getClass(), Workflow.class), payloads, new AtomicInteger());
    }

    /** Runs user code with its own class loader as the thread's, which many libraries expect. */
    void withClassLoader(Runnable task) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(workflow.getClass().getClassLoader());
        try {
            task.run();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
