package io.rouse.web.internal.http;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The table of routes. It matches the path as it was sent, so that an encoded slash stays inside its segment. */
public final class Router {
    public static final String API = "/api/v1";

    private final List<Route> routes = new ArrayList<>();

    /** A route, and its path's variable, still encoded; empty if it has none. */
    public record Match(Route route, String variable) {}

    /**
     * Adds a route under {@link #API}.
     *
     * @param line a method and a path, such as {@code GET /instances/{id}}
     * @param name the operation's id, after which generated clients name their method
     */
    public Route api(String line, String name, String summary) {
        return add(line.replace(" ", " " + API), name, summary);
    }

    public Route add(String line, String name, String summary) {
        String[] words = line.split(" ", 2);
        Route route = new Route(words[0], words[1], name, summary);
        routes.add(route);
        return route;
    }

    public Optional<Match> find(String method, String path) {
        String[] segments = path.split("/", -1);
        String wanted = method.equals("HEAD") ? "GET" : method;
        for (Route route : routes) {
            String variable = route.method.equals(wanted) ? match(route, segments) : null;
            if (variable != null) {
                return Optional.of(new Match(route, variable));
            }
        }
        return Optional.empty();
    }

    /** Why {@link #find} found nothing. */
    public Problem miss(String method, String path) {
        String[] segments = path.split("/", -1);
        String allowed = routes.stream()
                .filter(route -> match(route, segments) != null)
                .map(route -> route.method)
                .collect(Collectors.joining(", "));
        return allowed.isEmpty()
                ? new Problem(
                        Problem.Kind.NOT_FOUND,
                        "There is nothing at " + path + ". " + API + "/openapi.json lists the paths. Write a slash in"
                                + " an id as %2F.")
                : new Problem(
                        Problem.Kind.METHOD_NOT_ALLOWED,
                        path + " takes " + allowed + ", not " + method + ".",
                        Map.of("Allow", allowed));
    }

    List<Route> routes() {
        return routes;
    }

    private static @Nullable String match(Route route, String[] segments) {
        if (route.segments.size() != segments.length) {
            return null;
        }
        String variable = "";
        for (int i = 0; i < segments.length; i++) {
            String expected = route.segments.get(i);
            if (Route.isVariable(expected) && !segments[i].isEmpty()) {
                variable = segments[i];
            } else if (!expected.equals(segments[i])) {
                return null;
            }
        }
        return variable;
    }
}
