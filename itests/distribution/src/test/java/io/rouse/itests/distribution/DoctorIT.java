package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Result;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DoctorIT {
    private static final BundleJar MAILER =
            BundleJar.named("com.example.mailer").source("""
            package com.example.mailer;

            @org.osgi.service.component.annotations.Component(property = "use=mail")
            public class Mailer implements Runnable {
                public void run() {}
            }
            """);
    private static final BundleJar LETTER =
            BundleJar.named("com.example.letter").source("""
            package com.example.letter;

            import io.rouse.api.*;
            import org.osgi.service.component.annotations.*;

            @Component
            @WorkflowType(name = "letter")
            public class Letter implements Workflow<Object, String> {
                @Reference(target = "(use=mail)")
                Runnable mailer;

                public String run(WorkflowContext context, Object input) {
                    return context.await("post", String.class);
                }
            }
            """);

    @Test
    void namesTheReferenceThatKeepsAWorkflowFromRunning() {
        try (KarafNode node = KarafNode.unpack().start()) {
            node.deploy(MAILER);
            node.deploy(LETTER);
            node.awaitSuccess("workflow:start --id dear letter");
            assertThat(node.run("workflow:doctor").succeeded()).isTrue();

            node.undeploy(MAILER);

            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                Result doctor = node.run("workflow:doctor --json");
                assertThat(doctor.succeeded()).isFalse();
                assertThat(doctor.output())
                        .contains("no-code", "unsatisfied reference: mailer (java.lang.Runnable (use=mail))");
            });
            node.deploy(MAILER);
            node.awaitSuccess("workflow:doctor");
            assertThat(node.json("workflow:schedule --json weekly @weekly letter")
                            .get("next")
                            .asString())
                    .endsWith("T00:00:00Z");
        }
    }
}
