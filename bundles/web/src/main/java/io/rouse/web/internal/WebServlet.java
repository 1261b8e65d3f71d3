package io.rouse.web.internal;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Operations;
import io.rouse.web.internal.http.Reply;
import io.rouse.web.internal.http.RequestBodies;
import io.rouse.web.internal.login.Gate;
import io.rouse.web.internal.login.JaasRealm;
import io.rouse.web.internal.login.Passwords;
import io.rouse.web.internal.login.Sessions;
import io.rouse.web.internal.login.UsersRealm;
import io.rouse.web.internal.monitor.Monitoring;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects the {@link Front} to the web server. It stays while the operator service is away, to say so. */
@Component(
        service = Servlet.class,
        immediate = true,
        configurationPid = "io.rouse.web",
        property = {
            "osgi.http.whiteboard.servlet.pattern=/*",
            "osgi.http.whiteboard.servlet.asyncSupported:Boolean=true"
        })
public final class WebServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(WebServlet.class);

    private final transient Monitoring monitoring;
    private final transient Front front;
    private final transient ServiceRegistration<?> realm;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    transient volatile @Nullable Operations operations;

    @interface Config {
        /** In bytes. The default leaves room for an input and a signal that are both at their own limit. */
        int limit_body() default 17 << 20;

        /** Whether a proxy in front does HTTPS, so that plain HTTP may be served beyond loopback. */
        boolean behind_proxy() default false;
    }

    @Activate
    public WebServlet(BundleContext context, Config config) {
        realm = context.registerService(
                org.apache.karaf.jaas.config.JaasRealm.class,
                new UsersRealm(context.getBundle().getBundleId(), this::operations),
                null);
        InstantSource time = InstantSource.system();
        Gate gate = new Gate(new Passwords(new JaasRealm(), time), new Sessions(time), this::operations);
        monitoring = new Monitoring(this::operations, time);
        front = new Front(this::operations, gate, new Exposure(config.behind_proxy()), monitoring, config.limit_body());
    }

    @Deactivate
    void deactivate() {
        realm.unregister();
        monitoring.close();
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        CompletableFuture<Reply> reply = front.answer(request);
        if (reply.isDone() && !request.isAsyncStarted()) {
            sendOrExplain(reply.join(), request, response);
            return;
        }
        AsyncContext waiting = request.isAsyncStarted() ? request.getAsyncContext() : request.startAsync();
        // Every wait has its own limit.
        waiting.setTimeout(0);
        // The thread that ends the wait is the engine's, and a slow client must not hold it.
        var unused = reply.thenAccept(late -> waiting.start(() -> {
            try {
                send(late, request, response);
            } catch (IOException e) {
                LOG.debug("A caller left before its reply", e);
            } finally {
                waiting.complete();
            }
        }));
    }

    private Operations operations() {
        Operations current = operations;
        if (current == null) {
            throw new RouseException(
                    RouseException.Kind.UNAVAILABLE,
                    "Rouse's core is not running. It may be starting or being updated.");
        }
        return current;
    }

    private static void sendOrExplain(Reply reply, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        try {
            send(reply, request, response);
        } catch (RuntimeException e) {
            // Once a stream has begun, only a broken connection can tell the caller that it is not whole.
            if (response.isCommitted()) {
                throw e;
            }
            response.reset();
            send(Front.explain(e), request, response);
        }
    }

    private static void send(Reply reply, HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setStatus(reply.status());
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        reply.headers().forEach(response::setHeader);
        // The server will drop the connection, and must say so or the caller's next request is lost.
        if (RequestBodies.isPending(request)) {
            response.setHeader("Connection", "close");
        }
        if (reply.length() >= 0) {
            response.setContentLengthLong(reply.length());
        }
        reply.content().writeTo(response.getOutputStream());
    }
}
