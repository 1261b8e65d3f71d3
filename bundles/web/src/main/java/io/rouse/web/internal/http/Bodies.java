package io.rouse.web.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.rouse.api.Json;
import io.rouse.api.operator.Spelling;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Reads a request's body into a record. A field is required unless it is {@code @Nullable}. */
public final class Bodies {
    private static final String SOURCE = "source";
    private static final int DEEPEST = 1000;
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    // Field names are users' data, which a table that all requests share must not keep.
                    .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(DEEPEST)
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .configureForJackson2()
            .addModule(new SimpleModule().addDeserializer(Json.class, new Verbatim()))
            .changeDefaultNullHandling(standard -> JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Stream.of(type.getRecordComponents())
                    .map(field -> new Field(field.getName(), !isNullable(field), field.getAccessor()))
                    .toList();
        }
    };

    private Bodies() {}

    /** An empty body reads as an empty object. */
    static <T extends Record> T read(byte[] bytes, Class<T> type) {
        String text = text(bytes);
        try (JsonParser parser = MAPPER.createParser(text.toCharArray())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw Problem.invalid("The body must be a JSON object.");
            }
            T body = MAPPER.readerFor(type).withAttribute(SOURCE, text).readValue(parser);
            if (parser.nextToken() != null) {
                throw Problem.invalid("The body goes on after its JSON object. Send one object.");
            }
            requireFields(body, "");
            return body;
        } catch (UnrecognizedPropertyException e) {
            List<String> known = e.getKnownPropertyIds().stream()
                    .map(Object::toString)
                    .sorted()
                    .toList();
            throw Problem.invalid(Spelling.unknown("field", e.getPropertyName(), known));
        } catch (MismatchedInputException e) {
            throw Problem.invalid("The field \"" + path(e) + "\" must be " + expected(e.getTargetType()) + ".");
        } catch (JacksonException e) {
            throw Problem.invalid("The body is not valid JSON" + place(e.getLocation()) + ": " + cause(e));
        }
    }

    /** For what must be written while the operator service is away: plain records, maps and trees. */
    public static byte[] write(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    static boolean isNullable(RecordComponent field) {
        return field.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    private static String text(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            String unmarked = text.indexOf(BYTE_ORDER_MARK) == 0 ? text.substring(1) : text;
            return unmarked.isBlank() ? "{}" : unmarked;
        } catch (CharacterCodingException e) {
            throw Problem.invalid("The body is not UTF-8, as JSON must be.");
        }
    }

    private static void requireFields(Record body, String prefix) {
        for (Field field : FIELDS.get(body.getClass())) {
            Object value = field.of(body);
            if (value instanceof Record nested && !(value instanceof Json)) {
                requireFields(nested, prefix + field.name() + ".");
            } else if (value == null && field.required()) {
                throw Problem.invalid("The body needs the field \"" + prefix + field.name() + "\".");
            }
        }
    }

    private static String path(DatabindException e) {
        return e.getPath().stream()
                .map(step -> requireNonNullElse(step.getPropertyName(), Integer.toString(step.getIndex())))
                .collect(Collectors.joining("."));
    }

    private static String expected(@Nullable Class<?> type) {
        if (type == null || type == String.class) {
            return "a string";
        }
        if (type == Integer.class || type == Boolean.class) {
            return type == Integer.class ? "a whole number" : "true or false";
        }
        return Collection.class.isAssignableFrom(type) ? "an array" : "an object";
    }

    private static String place(@Nullable TokenStreamLocation at) {
        return at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }

    // Jackson goes on to name its own classes and settings, which mean nothing to a caller.
    private static String cause(JacksonException e) {
        return e.getOriginalMessage().replaceFirst("(?s)( \\(start marker| \\(for |, from `|: enable `).*", "");
    }

    private record Field(String name, boolean required, Method accessor) {
        @Nullable
        Object of(Record body) {
            try {
                return accessor.invoke(body);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("The record of a body must be public", e);
            }
        }
    }

    /** Cuts a payload out of the body as it was written, so that no number is rounded. */
    private static final class Verbatim extends ValueDeserializer<Json> {
        @Override
        public Json deserialize(JsonParser parser, DeserializationContext context) {
            int start = (int) parser.currentTokenLocation().getCharOffset();
            parser.skipChildren().finishToken();
            int end = (int) parser.currentLocation().getCharOffset();
            return new Json(((String) context.getAttribute(SOURCE)).substring(start, end));
        }
    }
}
