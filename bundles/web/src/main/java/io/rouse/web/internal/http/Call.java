package io.rouse.web.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Operations;
import jakarta.servlet.http.HttpServletRequest;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request on its way through a route. */
public final class Call {
    private static final String IN_QUERY = "-";

    private final HttpServletRequest request;
    private final Router.Match match;
    private final @Nullable Caller caller;
    private final Supplier<Operations> service;
    private final Query query;
    private final byte[] body;
    private final Map<String, String> replyHeaders = new HashMap<>();
    private int status = 200;

    /** The body of a route that takes none. */
    public record NoFields() {}

    /**
     * Checks the query, and that a route which takes no body has none.
     *
     * @param caller null on an open route
     */
    public Call(
            HttpServletRequest request,
            Router.Match match,
            @Nullable Caller caller,
            Supplier<Operations> service,
            byte[] body) {
        Route route = match.route();
        this.request = request;
        this.match = match;
        this.caller = caller;
        this.service = service;
        this.query = new Query(request.getQueryString(), route.parameters);
        this.body = body;
        if (route.body == null && body.length > 0) {
            Bodies.read(body, NoFields.class);
        }
    }

    public HttpServletRequest request() {
        return request;
    }

    public Query query() {
        return query;
    }

    public Caller caller() {
        return requireNonNull(caller, "An open route has no caller");
    }

    /** A part of the operator service, such as {@code Operations::instances}, bound to the caller. */
    public <T> T use(BiFunction<Operations, Caller, T> part) {
        return part.apply(service.get(), caller());
    }

    /** The value of the path's variable. */
    public String name() {
        String variable = match.route().variable().orElseThrow();
        String queried = query.text(variable);
        if (queried != null && !match.variable().equals(IN_QUERY)) {
            throw Problem.invalid("The " + variable + " is in both the path and the query. Put - in the path.");
        }
        return queried != null ? queried : Query.decode(match.variable());
    }

    public <T extends Record> T body(Class<T> type) {
        return Bodies.read(body, type);
    }

    public InputStream upload() {
        return RequestBodies.stream(request);
    }

    /** The body's own key, or else the header {@code Idempotency-Key}. */
    public @Nullable String keyOr(@Nullable String own) {
        return own != null ? own : request.getHeader("Idempotency-Key");
    }

    public void status(int code) {
        status = code;
    }

    public void header(String name, String value) {
        replyHeaders.put(name, value);
    }

    /** Says that this request made the thing, and where it is. */
    public void created(String collection, String name) {
        String encoded = URLEncoder.encode(name, UTF_8).replace("+", "%20");
        boolean dots = name.equals(".") || name.equals("..");
        status(201);
        header("Location", Router.API + collection + "/" + (dots ? IN_QUERY + "?id=" : "") + encoded);
    }

    Reply reply(Object view) {
        return withHeaders(
                Reply.of(status, Reply.JSON, service.get().json(view).text().getBytes(UTF_8)));
    }

    Reply withHeaders(Reply reply) {
        return replyHeaders.isEmpty() ? reply : reply.with(replyHeaders);
    }
}
