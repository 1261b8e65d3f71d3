package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.KarafNode;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VirtualThreadsIT {
    /** Gives the threads of its body and of two parallel steps, and the number of the attempt that did not hang. */
    private static final BundleJar THREADS =
            BundleJar.named("com.example.threads").source("""
            package com.example.threads;

            import io.rouse.api.*;
            import java.time.Duration;
            import java.util.*;

            @org.osgi.service.component.annotations.Component
            @WorkflowType(name = "threads")
            public class Threads implements Workflow<Object, Threads.Seen> {
                public record Seen(List<String> threads, int attempt) {}

                public Seen run(WorkflowContext context, Object input) {
                    int number = context.step(Step.of("hang", Integer.class).timeout(Duration.ofMillis(500)), attempt -> {
                        Thread.sleep(attempt.number() == 1 ? Long.MAX_VALUE : 0);
                        return attempt.number();
                    });
                    Step<String> look = Step.of("look", String.class);
                    List<String> threads = new ArrayList<>(context.all(List.of(
                            context.async(look, attempt -> Thread.currentThread().toString()),
                            context.async(look, attempt -> Thread.currentThread().toString()))));
                    threads.add(Thread.currentThread().toString());
                    return new Seen(threads, number);
                }
            }
            """);

    @Test
    void bodiesAndStepsRunOnVirtualThreadsAndStillTimeOut() {
        try (KarafNode node = KarafNode.unpack()) {
            node.writeConfig("io.rouse.cfg", "host.threads = virtual\n").start().deploy(THREADS);
            Operator operator = new Operator(node);
            operator.awaitHost("threads", "stopped");

            JsonNode seen = operator.json("start --wait threads").get("result");

            assertThat(seen.get("threads"))
                    .hasSize(3)
                    .allSatisfy(thread -> assertThat(thread.asString()).startsWith("VirtualThread"));
            assertThat(seen.get("attempt").asInt()).isGreaterThan(1);
        }
    }
}
