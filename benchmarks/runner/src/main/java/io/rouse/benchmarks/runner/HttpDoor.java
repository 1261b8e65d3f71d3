package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Door;
import io.rouse.benchmarks.Load;
import io.rouse.itests.support.Unchecked;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The HTTP API, from another process. */
record HttpDoor(HttpClient client, int port, String token) implements Door {
    static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public void start(String workflow, String id) {
        send("POST", "instances", "{\"workflow\":\"" + workflow + "\",\"id\":\"" + id + "\"}");
    }

    @Override
    public int run(String workflow, String input) {
        return json("POST", "instances?wait=2m", "{\"workflow\":\"" + workflow + "\",\"input\":" + input + "}")
                .at("/instance/result")
                .asInt();
    }

    @Override
    public int ask(String id, String payload) {
        return json("POST", "instances/" + id + "/signals?wait=2m", "{\"name\":\"ask\",\"payload\":" + payload + "}")
                .path("reply")
                .asInt();
    }

    @Override
    public String schedule(String name, String workflow) {
        send(
                "POST",
                "schedules",
                "{\"name\":\"%s\",\"workflow\":\"%s\",\"cron\":\"@yearly\"}".formatted(name, workflow));
        String id =
                json("POST", "schedules/" + name + "/trigger", "").path("id").asString();
        send("DELETE", "schedules/" + name, "");
        return id;
    }

    @Override
    public int list(String prefix) {
        String first = "instances?limit=1000&prefix=" + prefix;
        JsonNode page = json("GET", first, "");
        int count = page.path("items").size();
        while (page.hasNonNull("next")) {
            page = json("GET", first + "&cursor=" + page.path("next").asString(), "");
            count += page.path("items").size();
        }
        return count;
    }

    @Override
    public int command(String command, String prefix) {
        String body = "{\"command\":\"" + command + "\",\"force\":" + command.equals("delete") + "}";
        String job =
                "jobs/" + json("POST", "jobs?prefix=" + prefix, body).path("id").asString();
        Load.until(
                "the job has ended",
                () -> !json("GET", job, "").path("state").asString().equals("running"));
        return json("GET", job, "").path("done").asInt();
    }

    @Override
    public String export(String prefix) {
        return send("POST", "export?prefix=" + prefix, "");
    }

    @Override
    public int restore(String lines) {
        return json("POST", "import", lines).path("instances").asInt();
    }

    private JsonNode json(String method, String path, String body) {
        return Unchecked.get(() -> JSON.readTree(send(method, path, body)));
    }

    String send(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/v1/" + path))
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> answer = Unchecked.get(() -> client.send(request, HttpResponse.BodyHandlers.ofString()));
        Load.check(method.equals("GET") ? answer.statusCode() == 200 : answer.statusCode() < 300, answer.body());
        return answer.body();
    }
}
