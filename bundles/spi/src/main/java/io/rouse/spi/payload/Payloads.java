package io.rouse.spi.payload;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.LRUMap;
import com.fasterxml.jackson.databind.util.LookupCache;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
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

    public Payloads(Limits limits) {
        this.limits = limits;
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(limits.nesting())
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(limits.nesting())
                        .build())
                .build();
        LookupCache<Object, JavaType> ownTypeCache = new LRUMap<>(16, 200);
        mapper = JsonMapper.builder(factory)
                .typeFactory(TypeFactory.defaultInstance().withCache(ownTypeCache))
                // It allows nothing, so no class name in stored data is ever instantiated.
                .polymorphicTypeValidator(
                        BasicPolymorphicTypeValidator.builder().build())
                .addModules(new JavaTimeModule(), new Jdk8Module())
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
                .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .build();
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
        } catch (IOException e) {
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
            byte[] payload, ObjectReader reader, BiFunction<IOException, JavaType, RouseException> explain) {
        try {
            return reader.readValue(json(payload));
        } catch (IOException e) {
            throw explain.apply(e, reader.getValueType());
        }
    }

    private void checkSyntax(byte[] json) throws IOException {
        try (JsonParser parser = mapper.createParser(json)) {
            parser.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION.mappedFeature());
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
