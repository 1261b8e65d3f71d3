package io.rouse.spi.payload;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import tools.jackson.databind.type.TypeFactory;

/**
 * A payload is JSON in UTF-8, in gzip if it is large and gains by that. Failures are {@link RouseException}s of kind {@code INVALID}.
 *
 * <p>Each object remembers the classes that it has met, so give each bundle its own and drop it with the bundle.
 */
public final class Payloads {
    /** Begins the names of the signals that Rouse itself sends. */
    public static final String RESERVED = "@";
    /** For Rouse's own types only. */
    public static final Payloads INTERNAL = new Payloads(Limits.DEFAULTS);

    private static final int COMPRESS_FROM = 4096;
    private static final int SAMPLE = 1024;
    private static final byte GZIP_MAGIC = 0x1f; // No JSON text begins with it.
    private static final byte[] NULL = "null".getBytes(StandardCharsets.UTF_8);
    private static final byte[] NO_FIELDS = "{}".getBytes(StandardCharsets.UTF_8);

    private final Limits limits;
    private final ObjectMapper mapper;
    private final ObjectReader strictReader;

    public Payloads(Limits limits) {
        this.limits = limits;
        JsonFactory factory = JsonFactory.builder()
                .configureForJackson2()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(limits.nesting())
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(limits.nesting())
                        .build())
                .build();
        mapper = JsonMapper.builder(factory)
                // The newer defaults would drop final fields in silence, and store a constant by its toString.
                .configureForJackson2()
                .typeFactory(TypeFactory.createDefaultInstance())
                // It allows nothing, so no class name in stored data is ever instantiated.
                .polymorphicTypeValidator(
                        BasicPolymorphicTypeValidator.builder().build())
                .disable(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(DateTimeFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .build();
        strictReader = mapper.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
    }

    /** The stored form of a value, or of {@link Json} text, which is checked. */
    public byte[] write(@Nullable Object value) {
        if (value == null) {
            return NULL;
        }
        try {
            BoundedBuffer json = new BoundedBuffer(limits.payloadBytes());
            if (value instanceof Json text) {
                json.write(text.text().replaceFirst("^\uFEFF", "").strip().getBytes(StandardCharsets.UTF_8));
            } else {
                mapper.writeValue(json, value);
            }
            byte[] bytes = json.toByteArray();
            if (value instanceof Json) {
                checkSyntax(bytes);
            }
            return bytes.length >= COMPRESS_FROM && shrinks(bytes) ? compress(bytes, 0, bytes.length) : bytes;
        } catch (IOException | JacksonException e) {
            throw PayloadErrors.writing(e, value);
        }
    }

    /** Reads a stored payload. Fields that the type lacks are ignored, so that types can change. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> T read(byte[] payload, Type type) {
        return (T)
                (type == Json.class
                        ? new Json(text(payload))
                        : parse(payload, mapper.readerFor(mapper.constructType(type)), PayloadErrors::reading));
    }

    public <T> T read(byte[] payload, Class<T> type) {
        return read(payload, (Type) type);
    }

    /** Checks new input, in which a field that the type lacks is more likely a slip. */
    public void check(byte[] payload, Type type) {
        if (type != Json.class) {
            parse(
                    asInput(payload, type),
                    mapper.readerFor(mapper.constructType(type))
                            .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES),
                    PayloadErrors::checking);
        }
    }

    /** For a record, no input is an input with no fields, so that its constructor can refuse it or fill it in. */
    public byte[] asInput(byte[] payload, Type type) {
        return isNull(payload)
                        && type != Json.class
                        && mapper.constructType(type).isRecordType()
                ? NO_FIELDS
                : payload;
    }

    /** The first type argument that a class gives to a generic interface; {@code Object} if it gives none. */
    public Type typeArgument(Class<?> type, Class<?> generic) {
        JavaType[] arguments = mapper.getTypeFactory().findTypeParameters(mapper.constructType(type), generic);
        if (arguments.length == 0) {
            return Object.class;
        }
        return arguments[0].hasRawClass(Json.class) ? Json.class : arguments[0];
    }

    public static boolean isNull(byte[] payload) {
        return Arrays.equals(payload, NULL);
    }

    /** A payload's JSON text. */
    public static String text(byte[] payload) {
        try {
            return new String(json(payload), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new RouseException(RouseException.Kind.INVALID, "A stored payload is damaged: " + e.getMessage(), e);
        }
    }

    private static Object parse(
            byte[] payload, ObjectReader reader, BiFunction<Exception, JavaType, RouseException> explain) {
        try {
            return reader.readValue(json(payload));
        } catch (IOException | JacksonException e) {
            throw explain.apply(e, reader.getValueType());
        }
    }

    private void checkSyntax(byte[] json) throws IOException {
        try (JsonParser parser = strictReader.createParser(json)) {
            if (parser.nextToken() == null) {
                throw new IOException("it is empty");
            }
            parser.skipChildren();
            if (parser.nextToken() != null) {
                throw new IOException("more follows its first value");
            }
        }
    }

    private static byte[] json(byte[] payload) throws IOException {
        if (payload.length == 0 || payload[0] != GZIP_MAGIC) {
            return payload;
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(payload), COMPRESS_FROM)) {
            return in.readAllBytes();
        }
    }

    /** It goes by a sample. An image or an archive in Base64 takes long to compress, and loses only a quarter. */
    private static boolean shrinks(byte[] json) throws IOException {
        return compress(json, (json.length - SAMPLE) / 2, SAMPLE).length < SAMPLE * 3 / 4;
    }

    private static byte[] compress(byte[] json, int from, int length) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream(length / 2);
        try (OutputStream out = new GZIPOutputStream(packed, COMPRESS_FROM) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            out.write(json, from, length);
        }
        return packed.toByteArray();
    }
}
