package io.rouse.testkit;

import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import java.util.Map;

/** Deploys lambdas that take no input. */
final class Bodies {
    interface Body {
        Object run(WorkflowContext context) throws Exception;
    }

    private Bodies() {}

    static void deploy(WorkflowTester rouse, String name, Body body) {
        Workflow<Object, Object> workflow = (context, input) -> body.run(context);
        rouse.deploy(Map.of("workflow.name", name), workflow);
    }

    /** The instance's id is the workflow's name. */
    static void start(WorkflowTester rouse, String name, Body body) {
        deploy(rouse, name, body);
        rouse.start(name, name, null);
    }
}
