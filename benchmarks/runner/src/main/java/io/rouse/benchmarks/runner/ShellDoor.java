package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Door;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Programs;
import io.rouse.itests.support.Unchecked;
import tools.jackson.databind.JsonNode;

/** {@code bin/rouse}, with a process for each call. */
record ShellDoor(KarafNode node) implements Door {

    @Override
    public void start(String workflow, String id) {
        call("", "start", "--id", id, workflow);
    }

    @Override
    public int run(String workflow, String input) {
        return json("", "start", "--json", "--wait", workflow, input)
                .path("result")
                .asInt();
    }

    @Override
    public int ask(String id, String payload) {
        return json(payload, "signal", "--reply", id, "ask", "-").asInt();
    }

    @Override
    public String schedule(String name, String workflow) {
        call("", "schedule", name, "@yearly", workflow);
        String id = json("", "schedule-trigger", "--json", name).path("id").asString();
        call("", "schedule-delete", name);
        return id;
    }

    @Override
    public int list(String prefix) {
        return json("", "list", "--json", "--prefix", prefix).size();
    }

    @Override
    public int command(String command, String prefix) {
        JsonNode job = command.equals("delete")
                ? json("", command, "--json", "--prefix", prefix, "--force", "--yes")
                : json("", command, "--json", "--prefix", prefix);
        return job.path("done").asInt();
    }

    @Override
    public String export(String prefix) {
        return call("", "export", "-", "--prefix", prefix);
    }

    @Override
    public int restore(String lines) {
        return json(lines, "import", "--json", "-").path("instances").asInt();
    }

    private JsonNode json(String input, String... arguments) {
        return Unchecked.get(() -> HttpDoor.JSON.readTree(call(input, arguments)));
    }

    private String call(String input, String... arguments) {
        return Programs.run(node.script("rouse", arguments), input).checkedOutput();
    }
}
