package io.rouse.web.internal.login;

import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.login.Sessions.Session;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.stream.Stream;

/** The cookie by which a browser names its session. */
final class SessionCookie {
    private SessionCookie() {}

    static Optional<Session> find(Sessions sessions, HttpServletRequest request) {
        String name = cookieName(request);
        return Stream.ofNullable(request.getCookies())
                .flatMap(Stream::of)
                .filter(cookie -> cookie.getName().equals(name))
                .flatMap(cookie -> sessions.find(cookie.getValue()).stream())
                .findFirst();
    }

    static void set(Call call, String value) {
        String secure = call.request().isSecure() ? "; Secure" : "";
        call.header(
                "Set-Cookie",
                cookieName(call.request()) + "=" + value + "; Path=/; HttpOnly; SameSite=Strict" + secure);
    }

    // Cookies ignore ports, and two nodes on one machine must not log each other out.
    private static String cookieName(HttpServletRequest request) {
        return "rouse-session-" + request.getLocalPort();
    }
}
