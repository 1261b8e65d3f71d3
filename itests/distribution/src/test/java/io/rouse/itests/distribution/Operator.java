package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;

/** Drives a node through its shell, and waits for what it shows. */
record Operator(KarafNode node) {
    static final String LONG_SLEEP = "'{\"after\":\"PT24H\",\"text\":\"later\"}'";

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Starts the node, whose hosts stop after a second, and installs the examples. */
    static Operator withExamples(KarafNode node) {
        node.writeConfig("io.rouse.cfg", "host.idle.timeout = 1s\n").start().ok("feature:install rouse-examples");
        Operator operator = new Operator(node);
        operator.awaitHost("order", "stopped");
        operator.awaitHost("reminder", "stopped");
        return operator;
    }

    String ok(String command) {
        return node.ok("workflow:" + command);
    }

    JsonNode json(String command) {
        return node.json("workflow:" + command + " --json");
    }

    /** The one line with which the command fails. */
    String error(String command) {
        Result result = node.run("workflow:" + command);
        assertThat(result.status()).as(result.toString()).isEqualTo(1);
        assertThat(result.output().strip()).hasLineCount(1).doesNotContain("\033", "Exception");
        return result.output().strip();
    }

    long count(String filters) {
        return Long.parseLong(ok("list --count " + filters));
    }

    /** One field of each row that the command lists. */
    List<String> column(String command, String field) {
        List<String> values = new ArrayList<>();
        json(command).forEach(row -> values.add(row.path(field).asString()));
        return values;
    }

    String status(String id) {
        return json("show " + id).get("status").asString();
    }

    /** Starts instances that sleep for a day. */
    void sleepers(String... ids) {
        for (String id : ids) {
            ok("start --id " + id + " reminder " + LONG_SLEEP);
            awaitStatus(id, "waiting");
        }
    }

    void awaitStatus(String id, String status) {
        awaitValue(() -> status(id), status);
    }

    void awaitHost(String workflow, String state) {
        awaitValue(() -> stateOf("hosts", "workflow", workflow), state);
    }

    /** The state of the row with this name, or {@code absent}. */
    String stateOf(String command, String key, String name) {
        for (JsonNode row : json(command)) {
            if (row.get(key).asString().equals(name)) {
                return row.get("state").asString();
            }
        }
        return "absent";
    }

    <T> void awaitValue(Supplier<T> actual, T expected) {
        try {
            await().atMost(PATIENCE)
                    .pollDelay(Duration.ZERO)
                    .untilAsserted(() -> assertThat(actual.get()).isEqualTo(expected));
        } catch (ConditionTimeoutException e) {
            throw node.failure(e.getMessage());
        }
    }

    /** How often the example shop has been called so for this order, by its own log. */
    long shopCalls(String action, String id) {
        String call =
                "Shop: " + action + " with key " + json("show " + id).get("run").asString();
        return node.log().lines().filter(line -> line.contains(call)).count();
    }
}
