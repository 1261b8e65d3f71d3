package com.example.greeter;

import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowType;
import io.rouse.embedded.Rouse;
import java.time.Duration;

/** Takes a JDBC URL and an id, starts a greeting, and prints it once somebody has sent the signal {@code name}. */
public final class Greeter {
    private Greeter() {}

    @WorkflowType(name = "greeting")
    public static final class Greeting implements Workflow<String, String> {
        @Override
        public String run(WorkflowContext context, String salute) {
            String name = context.await("name", String.class);
            return context.step("compose", String.class, () -> salute + ", " + name + "!");
        }
    }

    public static void main(String[] arguments) {
        String id = arguments[1];
        try (Rouse rouse = Rouse.on(arguments[0]).workflow(new Greeting()).start()) {
            rouse.client().start("greeting", id, "Hello");
            System.out.println(rouse.client().result(id, String.class, Duration.ofHours(1)));
        }
    }
}
