package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

/** The main job in brief, around an interruption of the node. It needs the examples, and shows a step's runs in the log. */
final class MainJob {
    private MainJob() {}

    /** Leaves an order that is suspended with a signal pending, and a timer that is about to fall due. */
    static void begin(Operator operator) {
        operator.awaitHost("order", "stopped");
        operator.awaitHost("reminder", "stopped");
        operator.ok("start --id order-1 order");
        operator.awaitStatus("order-1", "waiting");
        operator.ok("suspend order-1");
        operator.ok("signal order-1 approve");
        operator.ok("start --id tea reminder '{\"after\":\"PT3S\",\"text\":\"ready\"}'");
    }

    static void finish(Operator operator) {
        operator.awaitStatus("tea", "completed");
        assertThat(operator.json("show tea").get("result").asString()).isEqualTo("ready");
        assertThat(operator.status("order-1")).isEqualTo("suspended");
        operator.ok("resume order-1");
        operator.awaitStatus("order-1", "completed");
        assertThat(operator.shopCalls("charge", "order-1")).isEqualTo(1);
        assertThat(operator.shopCalls("ship", "order-1")).isEqualTo(1);
    }
}
