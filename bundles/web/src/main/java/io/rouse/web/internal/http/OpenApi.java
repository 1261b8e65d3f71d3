package io.rouse.web.internal.http;

import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Describes a table of routes as an OpenAPI 3.1 document. */
public final class OpenApi {
    private final ObjectNode document = JsonNodeFactory.instance.objectNode();
    private final Schemas schemas = new Schemas();

    private OpenApi() {}

    public static byte[] of(Router router) {
        return Bodies.write(new OpenApi().describe(router));
    }

    private ObjectNode describe(Router router) {
        document.put("openapi", "3.1.0");
        document.putObject("info")
                .put("title", "Rouse")
                .put("version", "1")
                .put("description", "Starts, signals, finds and controls workflow instances.");
        ArrayNode security = document.putArray("security");
        ObjectNode paths = document.putObject("paths");
        for (Route route : router.routes()) {
            paths.withObjectProperty(route.path).set(route.method.toLowerCase(Locale.ROOT), operation(route));
        }
        ObjectNode components = document.putObject("components");
        components.set("schemas", schemas.named());
        for (String scheme : List.of("basic", "bearer")) {
            security.addObject().putArray(scheme);
            components
                    .withObjectProperty("securitySchemes")
                    .putObject(scheme)
                    .put("type", "http")
                    .put("scheme", scheme);
        }
        return document;
    }

    private ObjectNode operation(Route route) {
        ObjectNode operation =
                document.objectNode().put("operationId", route.name).put("summary", route.summary);
        if (route.isOpen()) {
            operation.putArray("security");
        }
        ArrayNode parameters = operation.putArray("parameters");
        route.variable()
                .ifPresent(variable -> parameters.add(parameter(Parameter.text(variable, "Percent-encoded."), "path")
                        .put("required", true)));
        route.parameters.values().forEach(parameter -> parameters.add(parameter(parameter, "query")));
        if (route.body != null) {
            content(operation.putObject("requestBody"), Reply.JSON, schemas.ofRequest(route.body));
        } else if (route.upload != null) {
            content(operation.putObject("requestBody"), route.upload, Schemas.typed("string"));
        }
        ObjectNode responses = operation.putObject("responses");
        route.statuses.forEach((status, meaning) -> {
            ObjectNode response = responses.putObject(status.toString()).put("description", meaning);
            switch (route.shape) {
                case ONE -> content(response, Reply.JSON, schemas.of(route.answer));
                case LIST -> content(response, Reply.JSON, schemas.arrayOf(route.answer));
                case PAGE -> content(response, Reply.JSON, schemas.pageOf(route.answer));
                case OTHER_MEDIA -> content(response, route.mediaType, Schemas.typed("string"));
                case NOTHING -> {}
            }
        });
        content(
                responses.putObject("default").put("description", "Refused, or failed."),
                Problem.MEDIA_TYPE,
                schemas.of(Problem.ProblemDetails.class));
        return operation;
    }

    private ObjectNode parameter(Parameter parameter, String place) {
        ObjectNode schema =
                parameter.type().equals("array") ? schemas.arrayOf(String.class) : Schemas.typed(parameter.type());
        return document.objectNode()
                .put("name", parameter.name())
                .put("in", place)
                .put("description", parameter.description())
                .set("schema", schema);
    }

    private static void content(ObjectNode holder, String mediaType, ObjectNode schema) {
        holder.putObject("content").putObject(mediaType).set("schema", schema);
    }
}
