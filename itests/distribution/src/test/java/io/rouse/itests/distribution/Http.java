package io.rouse.itests.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Unchecked;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;

/** Calls a node's HTTP API, and holds every response to the node's own OpenAPI document. */
final class Http {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final KarafNode node;
    private final JsonNode document;
    private final Set<String> succeeded = new HashSet<>();

    record Answer(int status, HttpHeaders headers, String text) {
        JsonNode json() {
            return Unchecked.get(() -> JSON.readTree(text));
        }

        String at(String pointer) {
            return json().at(pointer).asString();
        }
    }

    Http(KarafNode node) {
        this.node = node;
        await().ignoreExceptions().until(() -> send("GET /health/ready", "").status() == 200);
        document = send("GET /api/v1/openapi.json", "", "Authorization", basic("operator", node.password()))
                .json();
    }

    static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    String address() {
        return "http://127.0.0.1:" + node.httpPort();
    }

    /** The paths that take a GET and have no variable. */
    List<String> plainReads() {
        return document.get("paths").properties().stream()
                .filter(path -> path.getValue().has("get") && !path.getKey().contains("{"))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The ids of all the document's operations. */
    List<String> operationIds() {
        return document.get("paths").findValuesAsString("operationId");
    }

    String operationId(String line) {
        return operation(line).get("operationId").asString();
    }

    /** The ids of the operations whose success has been held to the document. */
    Set<String> succeeded() {
        return succeeded;
    }

    /** As the operator. In the body, ' stands for ". */
    Answer expect(int status, String line, String body) {
        Answer answer = send(line, body.replace('\'', '"'), "Authorization", basic("operator", node.password()));
        assertThat(answer.status()).as("%s: %s", line, answer.text()).isEqualTo(status);
        holdToDocument(line, answer);
        return answer;
    }

    Answer get(String path) {
        return expect(200, "GET " + path, "");
    }

    /** A line such as {@code GET stores} is under /api/v1/. */
    Answer send(String line, String body, String... headers) {
        return sendLater(line, body, headers).join();
    }

    CompletableFuture<Answer> sendLater(String line, String body, String... headers) {
        String[] words = full(line).split(" ", 2);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address() + words[1]))
                .method(words[0], HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> new Answer(response.statusCode(), response.headers(), response.body()));
    }

    private static String full(String line) {
        return line.contains(" /") ? line : line.replace(" ", " /api/v1/");
    }

    private JsonNode operation(String line) {
        String[] request = full(line).split("[ ?]", -1);
        return document.get("paths").properties().stream()
                .filter(path -> request[1].matches(path.getKey().replace("{id}", "[^/]+")))
                .map(path -> path.getValue().get(request[0].toLowerCase(Locale.ROOT)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new AssertionError("The document lacks " + line));
    }

    private void holdToDocument(String line, Answer answer) {
        JsonNode response = operation(line)
                .path("responses")
                .required(answer.status() >= 400 ? "default" : Integer.toString(answer.status()));
        if (answer.status() < 400) {
            succeeded.add(operationId(line));
        }
        String media = answer.headers().firstValue("Content-Type").orElse("").replaceFirst(";.*", "");
        assertThat(response.path("content").has(media)).as(media).isEqualTo(answer.status() != 204);
        if (media.endsWith("/json") || media.endsWith("+json")) {
            ObjectNode schema = (ObjectNode)
                    response.get("content").get(media).get("schema").deepCopy();
            schema.set("components", document.get("components"));
            assertThat(SCHEMAS.getSchema(schema).validate(answer.json()))
                    .as(line)
                    .isEmpty();
        }
    }
}
