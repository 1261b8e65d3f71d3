package io.rouse.web.internal;

import static java.util.Objects.requireNonNull;

import io.rouse.web.internal.http.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's files, which hold no data and so need no login. Only a plain name can reach one. */
final class ConsoleFiles {
    private static final Pattern NAME = Pattern.compile("/(?:(?:pages|parts|style)/)?[a-z-]+\\.(html|js|css|svg)");
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html;charset=utf-8",
            "js", "text/javascript;charset=utf-8",
            "css", "text/css;charset=utf-8",
            "svg", "image/svg+xml");
    private static final Map<String, String> POLICY = Map.of(
            "Cache-Control",
            "no-cache",
            "Referrer-Policy",
            "same-origin",
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'");

    private ConsoleFiles() {}

    static Optional<Reply> find(String path) {
        Matcher name = NAME.matcher(path.equals("/") ? "/index.html" : path);
        if (!name.matches()) {
            return Optional.empty();
        }
        try (InputStream in = ConsoleFiles.class.getResourceAsStream("/console" + name.group())) {
            String mediaType = requireNonNull(MEDIA_TYPES.get(name.group(1)));
            return in == null
                    ? Optional.empty()
                    : Optional.of(Reply.of(200, mediaType, in.readAllBytes()).with(POLICY));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
