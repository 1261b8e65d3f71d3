package io.rouse.host.internal;

import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs each task on a new virtual thread. Rouse is compiled for Java 17, which has none, hence the reflection. */
final class VirtualThreads implements Executor {
    static final int FIRST_JAVA = 21;

    private static final Logger LOG = LoggerFactory.getLogger(VirtualThreads.class);

    private final ThreadFactory factory;

    VirtualThreads() {
        try {
            Class<?> type = Class.forName("java.lang.Thread$Builder");
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            type.getMethod("name", String.class, long.class).invoke(builder, "rouse-virtual-", 1);
            // Whoever starts an instance must not pass its own context on to the workflow.
            type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
            factory = (ThreadFactory) type.getMethod("factory").invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This Java has no virtual threads", e);
        }
    }

    @Override
    public void execute(Runnable task) {
        Thread thread = factory.newThread(task);
        thread.setContextClassLoader(VirtualThreads.class.getClassLoader());
        thread.setUncaughtExceptionHandler((dead, error) -> LOG.error("A task of a host failed", error));
        thread.start();
    }
}
