package io.rouse.web.internal.login;

import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Operations;
import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.http.Router;
import io.rouse.web.internal.login.Sessions.Session;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Logs a browser in and out. */
public final class SessionRoutes {
    private final Gate gate;
    private final Sessions sessions;
    private final Supplier<Operations> service;

    /** With no user, the password is a token. */
    public record LoginRequest(@Nullable String user, String password) {}

    /** A session's requests that change anything carry {@code csrf} in the header {@code X-CSRF-Token}. */
    public record Login(String user, @Nullable String csrf, List<Grant> grants) {}

    public SessionRoutes(Gate gate, Supplier<Operations> service) {
        this.gate = gate;
        sessions = gate.sessions();
        this.service = service;
    }

    public void addTo(Router router) {
        router.api("POST /session", "logIn", "Opens a session for a browser, and sets its cookie.")
                .open()
                .body(LoginRequest.class)
                .one(Login.class, this::logIn);
        router.api("GET /session", "showSession", "Says who the caller is, and what they may do.")
                .one(
                        Login.class,
                        call -> new Login(
                                call.caller().name(),
                                SessionCookie.find(sessions, call.request())
                                        .map(Session::csrf)
                                        .orElse(null),
                                call.use((operations, caller) -> operations.grantsOf(caller.name()))));
        router.api("DELETE /session", "logOut", "Ends the session.").nothing(call -> {
            SessionCookie.find(sessions, call.request()).ifPresent(sessions::close);
            SessionCookie.set(call, "; Max-Age=0");
        });
    }

    private Login logIn(Call call) {
        LoginRequest body = call.body(LoginRequest.class);
        Credential credential = body.user() == null
                ? new Credential.Token(body.password())
                : new Credential.Password(body.user(), body.password());
        Gate.Admitted admitted = gate.identify(call.request(), credential, "console");
        String name = admitted.caller().name();
        List<Grant> grants = service.get().guarded(admitted.roles()).grantsOf(name);
        SessionCookie.find(sessions, call.request()).ifPresent(sessions::close);
        Session session = sessions.open(credential);
        SessionCookie.set(call, session.id());
        return new Login(name, session.csrf(), grants);
    }
}
