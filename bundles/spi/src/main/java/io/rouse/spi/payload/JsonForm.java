package io.rouse.spi.payload;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.LRUMap;
import com.fasterxml.jackson.databind.util.LookupCache;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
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

/**
 * The JSON form of Rouse's own records, on one line: constants in lower case, times in ISO 8601, and each {@link Json}
 * inline with its numbers exactly as they were. Like {@link Payloads}, each object remembers the classes it has met.
 */
public final class JsonForm {
    /** The most bytes in one value that is read. */
    public static final int LARGEST = 512 << 20;

    private static final int DEEPEST = 10_000;
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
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
        LookupCache<Object, JavaType> ownTypeCache = new LRUMap<>(16, 200);
        SimpleModule own = new SimpleModule()
                .addSerializer(Json.class, new InlineWriter())
                .addDeserializer(Json.class, new InlineReader())
                .addSerializer(Enum.class, new LabelWriter())
                .setDeserializerModifier(new LabelReaders());
        mapper = JsonMapper.builder(FACTORY.copy().setCharacterEscapes(new TerminalSafe()))
                .typeFactory(TypeFactory.defaultInstance().withCache(ownTypeCache))
                .addModules(new JavaTimeModule(), own)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
    }

    public String write(Object value) {
        try {
            return mapper.writeValueAsString(value);
        } catch (IOException e) {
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
        } catch (IOException e) {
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
        try (JsonParser parser = FACTORY.createParser(in)) {
            while (parser.nextToken() != null) {
                line = parser.currentTokenLocation().getLineNr();
                reader.accept(line, text(parser));
                line++;
            }
        } catch (IOException e) {
            String cause = PayloadErrors.writing(e, new Json("")).getMessage();
            throw new RouseException(RouseException.Kind.INVALID, "Line " + line + ": " + cause, e);
        }
    }

    private static String text(JsonParser parser) throws IOException {
        BoundedBuffer bytes = new BoundedBuffer(LARGEST);
        try (JsonGenerator generator = FACTORY.createGenerator(bytes)) {
            copy(parser, generator);
        }
        return new String(bytes.toByteArray(), StandardCharsets.UTF_8);
    }

    // The library's own copy passes numbers through binary types, which turns 1.10 into 1.1.
    private static void copy(JsonParser from, JsonGenerator to) throws IOException {
        int depth = 0;
        do {
            JsonToken token = from.currentToken();
            if (token.isNumeric()) {
                to.writeNumber(from.getText());
            } else {
                to.copyCurrentEvent(from);
            }
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        } while (depth > 0 && from.nextToken() != null);
    }

    private static final class InlineWriter extends JsonSerializer<Json> {
        @Override
        public void serialize(Json json, JsonGenerator generator, SerializerProvider provider) throws IOException {
            try (JsonParser parser = FACTORY.createParser(json.text())) {
                if (parser.nextToken() == null) {
                    throw new IOException("a payload is empty");
                }
                copy(parser, generator);
            }
        }
    }

    private static final class InlineReader extends JsonDeserializer<Json> {
        @Override
        public Json deserialize(JsonParser parser, DeserializationContext context) throws IOException {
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
    private static final class LabelWriter extends JsonSerializer<Enum> {
        @Override
        public void serialize(Enum constant, JsonGenerator generator, SerializerProvider provider) throws IOException {
            generator.writeString(Spelling.label(constant));
        }
    }

    private static final class LabelReaders extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonDeserializer<?> modifyEnumDeserializer(
                DeserializationConfig config, JavaType type, BeanDescription bean, JsonDeserializer<?> standard) {
            Map<String, Object> constants = new LinkedHashMap<>();
            for (Object constant : type.getRawClass().getEnumConstants()) {
                constants.put(Spelling.label((Enum<?>) constant), constant);
            }
            return new JsonDeserializer<Object>() {
                @Override
                public @Nullable Object deserialize(JsonParser parser, DeserializationContext context)
                        throws IOException {
                    return constants.get(Spelling.choose("value", parser.getText(), constants.keySet()));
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
