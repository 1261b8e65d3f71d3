package io.rouse.itests.engine.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowType;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Small workflows for the tests. */
final class Workflows {
    private Workflows() {}

    record Greeting(String text) {}

    @WorkflowType(name = "echo")
    static final class Echo implements Workflow<Greeting, String> {
        @Override
        public String run(WorkflowContext context, Greeting input) {
            return context.step("echo", String.class, input::text);
        }
    }

    /** Waits for the signal "go", replies to it and returns its text. */
    @WorkflowType(name = "waiter")
    static final class Waiter implements Workflow<Object, String> {
        @Override
        public String run(WorkflowContext context, Object input) {
            String text = context.await("go", String.class);
            context.reply("go", text + "!");
            return text;
        }
    }

    /** Stays in its first step until it is opened. */
    @WorkflowType(name = "gate")
    static final class Gate implements Workflow<Object, String> {
        final AtomicInteger entered = new AtomicInteger();
        final AtomicInteger passed = new AtomicInteger();
        private final CountDownLatch open = new CountDownLatch(1);

        @Override
        public String run(WorkflowContext context, Object input) {
            context.step("enter", attempt -> {
                entered.incrementAndGet();
                open.await();
            });
            context.step("pass", attempt -> passed.incrementAndGet());
            return "through";
        }

        Gate open() {
            open.countDown();
            return this;
        }

        void awaitEntered() {
            Nodes.eventually(() -> assertThat(entered).hasPositiveValue());
        }
    }

    static Workflow<Object, String> returning(String result) {
        return (context, input) -> result;
    }
}
