package io.rouse.spi.payload;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.operator.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.TypeFactory;

/**
 * The JSON form of Rouse's own records, on one line: constants in lower case, times in ISO 8601, and each {@link Json}
 * inline with its numbers exactly as they were. Like {@link Payloads}, each object remembers the classes it has met.
 */
public final class JsonForm {
    /** The most bytes in one value that is read. */
    public static final int LARGEST = 512 << 20;

    private static final int DEEPEST = 10_000;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .configureForJackson2()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(LARGEST)
                    .build())
            .streamWriteConstraints(
                    StreamWriteConstraints.builder().maxNestingDepth(DEEPEST).build())
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build();

    private final ObjectMapper mapper;

    public JsonForm() {
        SimpleModule own = new SimpleModule()
                .addSerializer(Json.class, new InlineWriter())
                .addDeserializer(Json.class, new InlineReader())
                .addSerializer(Enum.class, new LabelWriter())
                .setDeserializerModifier(new LabelReaders());
        mapper = JsonMapper.builder(
                        FACTORY.rebuild().characterEscapes(new TerminalSafe()).build())
                .configureForJackson2()
                .typeFactory(TypeFactory.createDefaultInstance())
                .addModule(own)
                .disable(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(DateTimeFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
    }

    public String write(Object value) {
        try {
            return mapper.writeValueAsString(value);
        } catch (JacksonException e) {
            throw PayloadErrors.writing(e, value);
        }
    }

    public <T> T read(String text, Class<T> type) {
        try {
            T value = mapper.readValue(text, type);
            if (value == null) {
                throw new IOException("it is null");
            }
            return value;
        } catch (IOException | JacksonException e) {
            throw PayloadErrors.checking(e, mapper.constructType(type));
        }
    }

    /**
     * Hands over each value of a stream in turn, with the number of its first line.
     *
     * @throws RouseException that names the line, where the stream stops being JSON
     */
    public static void split(InputStream in, BiConsumer<Integer, String> reader) {
        int line = 1;
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), in)) {
            while (parser.nextToken() != null) {
                line = parser.currentTokenLocation().getLineNr();
                reader.accept(line, text(parser));
                line++;
            }
        } catch (JacksonException e) {
            String cause = PayloadErrors.writing(e, new Json("")).getMessage();
            throw new RouseException(RouseException.Kind.INVALID, "Line " + line + ": " + cause, e);
        }
    }

    private static String text(JsonParser parser) {
        BoundedBuffer bytes = new BoundedBuffer(LARGEST);
        try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
            copy(parser, generator);
        }
        return new String(bytes.toByteArray(), StandardCharsets.UTF_8);
    }

    // The library's own copy passes numbers through binary types, which turns 1.10 into 1.1.
    private static void copy(JsonParser from, JsonGenerator to) {
        int depth = 0;
        do {
            JsonToken token = from.currentToken();
            if (token.isNumeric()) {
                to.writeNumber(from.getString());
            } else {
                to.copyCurrentEvent(from);
            }
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        } while (depth > 0 && from.nextToken() != null);
    }

    private static final class InlineWriter extends ValueSerializer<Json> {
        @Override
        public void serialize(Json json, JsonGenerator generator, SerializationContext provider) {
            try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json.text())) {
                if (parser.nextToken() == null) {
                    throw DatabindException.from(generator, "a payload is empty");
                }
                copy(parser, generator);
            }
        }
    }

    private static final class InlineReader extends ValueDeserializer<Json> {
        @Override
        public Json deserialize(JsonParser parser, DeserializationContext context) {
            return new Json(text(parser));
        }

        @Override
        public Json getNullValue(DeserializationContext context) {
            return new Json("null");
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return null;
        }
    }

    @SuppressWarnings("rawtypes")
    private static final class LabelWriter extends ValueSerializer<Enum> {
        @Override
        public void serialize(Enum constant, JsonGenerator generator, SerializationContext provider) {
            generator.writeString(Spelling.label(constant));
        }
    }

    private static final class LabelReaders extends ValueDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public ValueDeserializer<?> modifyEnumDeserializer(
                DeserializationConfig config,
                JavaType type,
                BeanDescription.Supplier bean,
                ValueDeserializer<?> standard) {
            Map<String, Object> constants = new LinkedHashMap<>();
            for (Object constant : type.getRawClass().getEnumConstants()) {
                constants.put(Spelling.label((Enum<?>) constant), constant);
            }
            return new ValueDeserializer<Object>() {
                @Override
                public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
                    return constants.get(Spelling.choose("value", parser.getString(), constants.keySet()));
                }
            };
        }
    }

    /** Also escapes the controls that JSON allows but terminals obey, and surrogates, which may be unpaired. */
    private static final class TerminalSafe extends CharacterEscapes {
        private static final long serialVersionUID = 1L;
        private static final int DELETE = 0x7f;

        private final int[] ascii = standardAsciiEscapesForJSON();

        TerminalSafe() {
            ascii[DELETE] = ESCAPE_STANDARD;
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return ascii;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return Character.isISOControl(character) || Character.isSurrogate((char) character)
                    ? new SerializedString("\\u%04X".formatted(character))
                    : null;
        }
    }
}
