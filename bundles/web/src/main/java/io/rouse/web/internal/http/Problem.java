package io.rouse.web.internal.http;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Spelling;
import java.util.Map;

/** A request that is refused, and its reply as RFC 9457 problem details. */
public final class Problem extends RuntimeException {
    public static final String MEDIA_TYPE = "application/problem+json";

    private static final long serialVersionUID = 1L;

    /** The type of a problem, which clients may rely on. */
    public enum Kind {
        INVALID(400, "The request is not valid"),
        UNAUTHENTICATED(401, "A login is needed"),
        DENIED(403, "The caller may not do this"),
        NOT_FOUND(404, "There is no such thing"),
        METHOD_NOT_ALLOWED(405, "The path does not take this method"),
        CONFLICT(409, "The present state does not allow it"),
        TOO_LARGE(413, "The body is too large"),
        SLOW_DOWN(429, "Too many logins have failed"),
        INTERNAL(500, "Rouse has a fault"),
        UNAVAILABLE(503, "Rouse cannot do this now"),
        TIMEOUT(504, "The wait ran out");

        private final int status;
        private final String title;

        Kind(int status, String title) {
            this.status = status;
            this.title = title;
        }
    }

    /** The body of every reply that is an error. */
    public record ProblemDetails(String type, String title, int status, String detail) {}

    private final Kind kind;
    private final transient Map<String, String> headers;

    public Problem(Kind kind, String detail) {
        this(kind, detail, Map.of());
    }

    public Problem(Kind kind, String detail, Map<String, String> headers) {
        super(detail, null, false, false);
        this.kind = kind;
        this.headers = headers;
    }

    public static Problem invalid(String detail) {
        return new Problem(Kind.INVALID, detail);
    }

    public static Problem of(RouseException refusal) {
        Kind kind = switch (refusal.kind()) {
            case INVALID -> Kind.INVALID;
            case NOT_FOUND -> Kind.NOT_FOUND;
            case CONFLICT -> Kind.CONFLICT;
            case DENIED -> Kind.DENIED;
            case UNAVAILABLE -> Kind.UNAVAILABLE;
            case TIMEOUT -> Kind.TIMEOUT;
        };
        return new Problem(kind, String.valueOf(refusal.getMessage()));
    }

    public Kind kind() {
        return kind;
    }

    public Reply reply() {
        ProblemDetails details = new ProblemDetails(
                "urn:rouse:problem:" + Spelling.label(kind), kind.title, kind.status, String.valueOf(getMessage()));
        return Reply.of(kind.status, MEDIA_TYPE, Bodies.write(details)).with(headers);
    }
}
