package com.example.probe;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.*;
import java.util.concurrent.*;
import org.apache.karaf.shell.api.action.*;
import org.apache.karaf.shell.api.action.lifecycle.*;
import org.osgi.framework.*;
import org.osgi.framework.wiring.*;

/** Looks and acts inside the node. It imports nothing of Rouse, so no refresh reaches it. */
@Service
@Command(scope = "probe", name = "do")
public class Probe implements Action {
    private static final List<WeakReference<ClassLoader>> REPLACED = new CopyOnWriteArrayList<>();
    private static final Set<String> STOPPED = new ConcurrentSkipListSet<>();
    private static final SynchronousBundleListener STOPS = event -> {
        if (event.getType() == BundleEvent.STOPPED) {
            STOPPED.add(event.getBundle().getSymbolicName());
        }
    };

    @Reference
    BundleContext context;

    @Argument(index = 0)
    String verb;

    @Argument(index = 1)
    String name;

    @Argument(index = 2)
    int times;

    public Object execute() throws Exception {
        switch (verb) {
            case "bundles" -> Arrays.stream(context.getBundles())
                    .map(Bundle::getSymbolicName)
                    .filter(it -> it.startsWith("io.rouse."))
                    .sorted()
                    .forEach(System.out::println);
            case "stopped" -> {
                context.addBundleListener(STOPS);
                STOPPED.forEach(System.out::println);
                STOPPED.clear();
            }
            case "update" -> update();
            case "redeploy" -> redeploy();
            case "loaders" -> {
                System.gc();
                System.out.println(REPLACED.stream().filter(it -> it.get() != null).count() + " of " + REPLACED.size());
            }
            case "threads" -> Arrays.stream(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, 0))
                    .map(it -> it.getThreadName())
                    // These pools grow with the load and with this probe's own logins, and are bounded or shrink by themselves.
                    .filter(it -> !it.matches("rouse-(core|host)-\\d+|sshd-.*|Karaf ssh.*|session-.*|EventAdmin.*"))
                    .forEach(System.out::println);
            case "flow" -> awaitStep();
            case "set" -> System.setProperty(name, "true");
            case "clear" -> System.clearProperty(name);
            case "get" -> System.out.println(System.getProperty(name, ""));
            default -> throw new IllegalArgumentException(verb);
        }
        return null;
    }

    private void update() throws Exception {
        bundle().update();
        CountDownLatch refreshed = new CountDownLatch(1);
        context.getBundle(0).adapt(FrameworkWiring.class).refreshBundles(List.of(bundle()), event -> refreshed.countDown());
        refreshed.await();
    }

    /** Each revision serves before the next replaces it. */
    private void redeploy() throws Exception {
        for (int i = 0; i < times; i++) {
            REPLACED.add(new WeakReference<>(bundle().adapt(BundleWiring.class).getClassLoader()));
            bundle().update();
            awaitStep();
        }
    }

    private static void awaitStep() throws InterruptedException {
        System.clearProperty("job.ran");
        long began = System.nanoTime();
        while (System.getProperty("job.ran") == null) {
            if (System.nanoTime() - began > TimeUnit.SECONDS.toNanos(40)) {
                throw new IllegalStateException("No step runs. The load's last error: " + System.getProperty("load.error") + whereRouseIs());
            }
            Thread.sleep(2);
        }
    }

    private static String whereRouseIs() {
        StringBuilder text = new StringBuilder();
        Thread.getAllStackTraces().forEach((thread, stack) -> Arrays.stream(stack)
                .filter(frame -> frame.getClassName().startsWith("io.rouse."))
                .limit(5)
                .forEach(frame -> text.append("\n" + thread.getName() + " " + frame)));
        return text.toString();
    }

    private Bundle bundle() {
        return Arrays.stream(context.getBundles())
                .filter(it -> name.equals(it.getSymbolicName()))
                .findFirst()
                .orElseThrow();
    }
}
