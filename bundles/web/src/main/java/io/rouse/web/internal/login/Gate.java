package io.rouse.web.internal.login;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Role;
import io.rouse.api.operator.Spelling;
import io.rouse.api.operator.Tokens;
import io.rouse.web.internal.http.Problem;
import io.rouse.web.internal.login.Sessions.Session;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a request into a {@link Caller}, by its Authorization header or its session's cookie. */
public final class Gate {
    private static final String CSRF_HEADER = "X-CSRF-Token";
    private static final String KARAF_ADMIN = "admin";
    private static final String ROLE_PREFIX = "rouse-";
    private static final Logger LOG = LoggerFactory.getLogger(Gate.class);

    private final Passwords passwords;
    private final Sessions sessions;
    private final Supplier<Operations> service;

    /** A caller, and the roles that their realm gives them. What they may do is for the operator service to say. */
    public record Admitted(Caller caller, Set<Role> roles) {}

    public Gate(Passwords passwords, Sessions sessions, Supplier<Operations> service) {
        this.passwords = passwords;
        this.sessions = sessions;
        this.service = service;
    }

    Sessions sessions() {
        return sessions;
    }

    public Admitted admit(HttpServletRequest request) {
        String header = request.getHeader("Authorization");
        if (header != null) {
            Credential credential = Credential.parse(header)
                    .orElseThrow(() -> unknown(request, "The Authorization header is neither Basic nor Bearer."));
            return identify(request, credential, "http");
        }
        Session session = SessionCookie.find(sessions, request)
                .orElseThrow(() -> unknown(request, "Log in with a user's password (Basic) or a token (Bearer)."));
        if (changes(request) && !session.vouchesFor(request.getHeader(CSRF_HEADER))) {
            throw new Problem(
                    Problem.Kind.DENIED, "The request lacks its session's " + CSRF_HEADER + ". Reload the page.");
        }
        return identify(request, session.credential(), "console");
    }

    /** A browser adds a remembered Basic password by itself, even to a form that another site submits. */
    public static void refuseOtherSites(HttpServletRequest request) {
        if (!changes(request)) {
            return;
        }
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader("Origin");
        boolean own = site != null
                ? site.equals("same-origin") || site.equals("none")
                : origin == null || origin.endsWith("://" + request.getHeader("Host"));
        if (!own) {
            throw new Problem(Problem.Kind.DENIED, "A page of another site may not change anything here.");
        }
    }

    Admitted identify(HttpServletRequest request, Credential credential, String via) {
        if (credential instanceof Credential.Password login) {
            Caller caller = new Caller(login.user(), via);
            // A realm that somebody else keeps must not be able to pass a user off as a token.
            return passwords
                    .check(login)
                    .filter(roles -> !login.user().startsWith(Tokens.CALLER_PREFIX))
                    .map(roles -> new Admitted(caller, vouched(roles)))
                    .orElseThrow(() -> failed(request, caller, "The user or the password is wrong."));
        }
        return service.get()
                .bearer(((Credential.Token) credential).secret())
                .map(name -> new Admitted(new Caller(name, via), Set.of()))
                .orElseThrow(() -> failed(request, new Caller("", via), "The token is unknown, expired or revoked."));
    }

    private static Set<Role> vouched(Set<String> names) {
        return names.contains(KARAF_ADMIN)
                ? Set.of(Role.ADMINISTRATOR)
                : Stream.of(Role.values())
                        .filter(role -> names.contains(ROLE_PREFIX + Spelling.label(role)))
                        .collect(Collectors.toSet());
    }

    private Problem failed(HttpServletRequest request, Caller claimed, String why) {
        try {
            service.get().loginFailed(claimed, why + " It came from " + request.getRemoteAddr() + ".");
        } catch (RouseException e) {
            LOG.debug("A failed login cannot be noted", e);
        }
        return unknown(request, why);
    }

    private static boolean changes(HttpServletRequest request) {
        return !request.getMethod().equals("GET") && !request.getMethod().equals("HEAD");
    }

    // A Basic challenge would put the browser's own dialog over the console's.
    private static Problem unknown(HttpServletRequest request, String detail) {
        String challenge =
                request.getHeader(CSRF_HEADER) == null ? "Basic realm=\"Rouse\", charset=\"UTF-8\"" : "Bearer";
        return new Problem(Problem.Kind.UNAUTHENTICATED, detail, Map.of("WWW-Authenticate", challenge));
    }
}
