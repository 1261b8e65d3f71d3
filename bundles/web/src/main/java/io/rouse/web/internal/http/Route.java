package io.rouse.web.internal.http;

import io.rouse.api.operator.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One operation of the API. The same declaration routes requests, checks them and writes the OpenAPI document. */
public final class Route {
    /** How a route's answer holds its type. */
    enum Shape {
        ONE,
        LIST,
        PAGE,
        NOTHING,
        OTHER_MEDIA
    }

    final String method;
    final String path;
    final String name;
    final String summary;
    final List<String> segments;
    final Map<String, Parameter> parameters = new LinkedHashMap<>();
    final Map<Integer, String> statuses = new TreeMap<>();

    @Nullable
    Class<? extends Record> body;

    @Nullable
    String upload;

    Shape shape = Shape.NOTHING;
    Class<?> answer = Void.class;
    String mediaType = Reply.JSON;

    private boolean open;
    private Function<Call, CompletableFuture<Reply>> handler = call -> {
        throw new IllegalStateException("The route has no handler");
    };

    Route(String method, String path, String name, String summary) {
        this.method = method;
        this.path = path;
        this.name = name;
        this.summary = summary;
        this.segments = List.of(path.split("/", -1));
        variable()
                .ifPresent(variable -> query(Parameter.text(
                        variable,
                        "Stands for the path's " + variable + " if that is `-`. No path can hold `.` or `..`.")));
    }

    /** Needs no login. */
    public Route open() {
        open = true;
        return this;
    }

    /** Whether it reads its body by itself, as a stream. */
    public boolean takesUpload() {
        return upload != null;
    }

    public boolean isOpen() {
        return open;
    }

    public Route query(Parameter... more) {
        for (Parameter parameter : more) {
            parameters.put(parameter.name(), parameter);
        }
        return this;
    }

    public Route filtered() {
        return query(Parameter.FILTER.toArray(Parameter[]::new));
    }

    public Route body(Class<? extends Record> type) {
        body = type;
        return this;
    }

    /** Takes a body that is not JSON, as a stream. */
    public Route upload(String type) {
        upload = type;
        return this;
    }

    /** Declares a status of success. With none declared it is 200, or 204 for no answer. */
    public Route status(int code, String meaning) {
        statuses.put(code, meaning);
        return this;
    }

    public <T> void one(Class<T> type, Function<Call, T> action) {
        json(Shape.ONE, type, action);
    }

    public <T> void list(Class<T> type, Function<Call, List<T>> action) {
        json(Shape.LIST, type, action);
    }

    public <T> void page(Class<T> type, Function<Call, Page<T>> action) {
        json(Shape.PAGE, type, action);
    }

    /** The request holds no thread until the answer comes. */
    public <T> void later(Class<T> type, Function<Call, CompletableFuture<T>> action) {
        handle(Shape.ONE, type, call -> action.apply(call).thenApply(call::reply));
    }

    public void nothing(Consumer<Call> action) {
        handle(Shape.NOTHING, Void.class, call -> {
            action.accept(call);
            return CompletableFuture.completedFuture(call.withHeaders(Reply.empty(204)));
        });
    }

    /** The action makes the whole reply. The type is {@link io.rouse.api.Json} or a record if that is JSON. */
    public void raw(String media, Class<?> type, Function<Call, Reply> action) {
        mediaType = media;
        handle(
                media.equals(Reply.JSON) ? Shape.ONE : Shape.OTHER_MEDIA,
                type,
                call -> CompletableFuture.completedFuture(call.withHeaders(action.apply(call))));
    }

    public CompletableFuture<Reply> answer(Call call) {
        return handler.apply(call);
    }

    /** The name of the path's variable. A path has at most one. */
    Optional<String> variable() {
        return segments.stream()
                .filter(Route::isVariable)
                .map(segment -> segment.substring(1, segment.length() - 1))
                .findFirst();
    }

    static boolean isVariable(String segment) {
        return segment.startsWith("{");
    }

    private void json(Shape form, Class<?> type, Function<Call, ?> action) {
        handle(form, type, call -> CompletableFuture.completedFuture(call.reply(action.apply(call))));
    }

    private void handle(Shape form, Class<?> type, Function<Call, CompletableFuture<Reply>> action) {
        shape = form;
        answer = type;
        handler = action;
        if (statuses.isEmpty()) {
            status(form == Shape.NOTHING ? 204 : 200, "Done.");
        }
    }
}
