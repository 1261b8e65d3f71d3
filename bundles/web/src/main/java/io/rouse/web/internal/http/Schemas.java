package io.rouse.web.internal.http;

import static java.util.Objects.requireNonNull;

import io.rouse.api.Json;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Page;
import io.rouse.api.operator.Spelling;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** JSON Schemas of records, in the form that {@link Operations#json} writes and {@link Bodies} reads. */
final class Schemas {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Map<Type, ObjectNode> PLAIN = Map.of(
            String.class, typed("string"),
            Instant.class, typed("string").put("format", "date-time"),
            UUID.class, typed("string").put("format", "uuid"),
            int.class, typed("integer").put("format", "int32"),
            Integer.class, typed("integer").put("format", "int32"),
            long.class, typed("integer").put("format", "int64"),
            Long.class, typed("integer").put("format", "int64"),
            double.class, typed("number"),
            boolean.class, typed("boolean"),
            Boolean.class, typed("boolean"));

    private final ObjectNode named = NODES.objectNode();

    static ObjectNode typed(String type) {
        return NODES.objectNode().put("type", type);
    }

    /** All the schemas that the others refer to. */
    ObjectNode named() {
        return named;
    }

    ObjectNode of(Type type) {
        return schema(type, false);
    }

    /** A request may leave out what is nullable; a response always has it. */
    ObjectNode ofRequest(Type type) {
        return schema(type, true);
    }

    ObjectNode arrayOf(Type item) {
        return typed("array").set("items", of(item));
    }

    ObjectNode pageOf(Class<?> item) {
        return reference(name(item) + "Page", () -> {
            ObjectNode page = object(Page.class, false);
            page.withObjectProperty("properties").set("items", arrayOf(item));
            return page;
        });
    }

    private ObjectNode schema(Type type, boolean request) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType().equals(Map.class)
                    ? typed("object").set("additionalProperties", of(arguments[1]))
                    : arrayOf(arguments[0]);
        }
        if (!(type instanceof Class<?> known) || known == Json.class) {
            return NODES.objectNode().put("description", "Any JSON value.");
        }
        if (known.isEnum()) {
            return reference(name(known), () -> labels(known));
        }
        return known.isRecord()
                ? reference(name(known), () -> object(known, request))
                : requireNonNull(PLAIN.get(known), known::getName);
    }

    private ObjectNode object(Class<?> type, boolean request) {
        ObjectNode object = typed("object").put("additionalProperties", false);
        ObjectNode properties = object.putObject("properties");
        ArrayNode required = object.putArray("required");
        for (RecordComponent field : type.getRecordComponents()) {
            ObjectNode schema = schema(field.getGenericType(), request);
            boolean nullable = Bodies.isNullable(field);
            properties.set(field.getName(), nullable && field.getType() != Json.class ? orNull(schema) : schema);
            if (!request || !nullable) {
                required.add(field.getName());
            }
        }
        return object;
    }

    private ObjectNode reference(String name, Supplier<ObjectNode> schema) {
        if (!named.has(name)) {
            named.set(name, schema.get());
        }
        return NODES.objectNode().put("$ref", "#/components/schemas/" + name);
    }

    private static ObjectNode orNull(ObjectNode schema) {
        return NODES.objectNode().set("anyOf", NODES.arrayNode().add(schema).add(typed("null")));
    }

    private static ObjectNode labels(Class<?> type) {
        ObjectNode schema = typed("string");
        ArrayNode labels = schema.putArray("enum");
        for (Object constant : type.getEnumConstants()) {
            labels.add(Spelling.label((Enum<?>) constant));
        }
        return schema;
    }

    // The operator service has many a nested View.
    private static String name(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        boolean qualified = outer != null && outer.getPackageName().equals(Operations.class.getPackageName());
        return (outer != null && qualified ? outer.getSimpleName() : "") + type.getSimpleName();
    }
}
