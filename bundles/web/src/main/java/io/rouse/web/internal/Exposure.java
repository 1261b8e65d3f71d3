package io.rouse.web.internal;

import io.rouse.web.internal.http.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** Keeps passwords and payloads off the network: beyond loopback, a request needs HTTPS or a declared proxy. */
record Exposure(boolean behindProxy) {
    /** Returns the request as its sender made it. Throws {@link Problem} if it may not be served. */
    HttpServletRequest admit(HttpServletRequest request) {
        if (behindProxy) {
            return new HttpServletRequestWrapper(request) {
                @Override
                public boolean isSecure() {
                    return super.isSecure() || "https".equalsIgnoreCase(getHeader("X-Forwarded-Proto"));
                }
            };
        }
        // A probe sends no credential and learns nothing.
        if (request.isSecure()
                || isLoopback(request.getLocalAddr())
                || request.getRequestURI().startsWith("/health/")) {
            return request;
        }
        throw new Problem(
                Problem.Kind.DENIED,
                "Plain HTTP is served on loopback only. Turn HTTPS on, or if a proxy in front does that,"
                        + " set behind.proxy = true in etc/io.rouse.web.cfg.");
    }

    private static boolean isLoopback(String address) {
        try {
            return InetAddress.getByName(address).isLoopbackAddress();
        } catch (UnknownHostException e) {
            return false;
        }
    }
}
