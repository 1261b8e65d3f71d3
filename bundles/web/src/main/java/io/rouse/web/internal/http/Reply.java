package io.rouse.web.internal.http;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;

/**
 * What is sent back.
 *
 * @param length of the content in bytes, or -1 if it is streamed
 */
public record Reply(int status, Map<String, String> headers, long length, Content content) {
    public static final String JSON = "application/json";

    /** Writes the body. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public static Reply empty(int status) {
        return new Reply(status, Map.of(), -1, out -> {});
    }

    public static Reply of(int status, String mediaType, byte[] body) {
        return new Reply(status, Map.of("Content-Type", mediaType), body.length, out -> out.write(body));
    }

    public static Reply stream(String mediaType, Content content) {
        return new Reply(200, Map.of("Content-Type", mediaType), -1, content);
    }

    public Reply with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(headers);
        all.putAll(more);
        return new Reply(status, all, length, content);
    }
}
