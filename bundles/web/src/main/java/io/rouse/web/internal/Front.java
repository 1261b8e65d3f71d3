package io.rouse.web.internal;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Role;
import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.http.OpenApi;
import io.rouse.web.internal.http.Problem;
import io.rouse.web.internal.http.Reply;
import io.rouse.web.internal.http.RequestBodies;
import io.rouse.web.internal.http.Router;
import io.rouse.web.internal.login.Gate;
import io.rouse.web.internal.login.SessionRoutes;
import io.rouse.web.internal.monitor.Monitoring;
import io.rouse.web.internal.routes.CommandRoutes;
import io.rouse.web.internal.routes.FarmRoutes;
import io.rouse.web.internal.routes.InstanceRoutes;
import io.rouse.web.internal.routes.JobRoutes;
import io.rouse.web.internal.routes.MessageRoutes;
import io.rouse.web.internal.routes.ScheduleRoutes;
import io.rouse.web.internal.routes.VersionRoutes;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers a request: finds its route, admits its caller, and turns whatever goes wrong into a problem. */
final class Front {
    /** A login needs little, and whoever sends one is still unknown. */
    private static final int LARGEST_OPEN_BODY = 8 << 10;

    private static final Logger LOG = LoggerFactory.getLogger(Front.class);

    private final Router router = new Router();
    private final Supplier<Operations> service;
    private final Gate gate;
    private final Exposure exposure;
    private final int largestBody;

    Front(Supplier<Operations> service, Gate gate, Exposure exposure, Monitoring monitoring, int largestBody) {
        this.service = service;
        this.gate = gate;
        this.exposure = exposure;
        this.largestBody = largestBody;
        MessageRoutes.addTo(router);
        InstanceRoutes.addTo(router);
        CommandRoutes.addTo(router);
        JobRoutes.addTo(router);
        ScheduleRoutes.addTo(router);
        VersionRoutes.addTo(router);
        FarmRoutes.addTo(router);
        monitoring.addTo(router);
        new SessionRoutes(gate, service).addTo(router);
        router.api("GET /openapi.json", "describeApi", "Gives this document.")
                .raw(Reply.JSON, Json.class, call -> Reply.of(200, Reply.JSON, OpenApi.of(router)));
    }

    /** Never fails. */
    CompletableFuture<Reply> answer(HttpServletRequest request) {
        try {
            return route(exposure.admit(request)).exceptionally(Front::explain);
        } catch (RuntimeException e) {
            return CompletableFuture.completedFuture(explain(e));
        }
    }

    static Reply explain(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        if (cause instanceof Problem problem) {
            return problem.reply();
        }
        if (cause instanceof RouseException refusal) {
            return Problem.of(refusal).reply();
        }
        LOG.error("A request failed", cause);
        return new Problem(Problem.Kind.INTERNAL, "The request failed unexpectedly. The node's log has the cause.")
                .reply();
    }

    private CompletableFuture<Reply> route(HttpServletRequest request) {
        String method = request.getMethod();
        String path = request.getRequestURI();
        Gate.refuseOtherSites(request);
        Router.Match match = router.find(method, path).orElse(null);
        if (match == null) {
            Optional<Reply> file =
                    method.equals("GET") || method.equals("HEAD") ? ConsoleFiles.find(path) : Optional.empty();
            return CompletableFuture.completedFuture(file.orElseThrow(() -> router.miss(method, path)));
        }
        if (match.route().isOpen()) {
            return RequestBodies.readLater(request, LARGEST_OPEN_BODY)
                    .thenCompose(body -> call(request, match, null, Set.of(), body));
        }
        Gate.Admitted admitted = gate.admit(request);
        byte[] body = match.route().takesUpload() ? new byte[0] : RequestBodies.read(request, largestBody);
        return call(request, match, admitted.caller(), admitted.roles(), body);
    }

    private CompletableFuture<Reply> call(
            HttpServletRequest request, Router.Match match, @Nullable Caller caller, Set<Role> roles, byte[] body) {
        return match.route()
                .answer(new Call(request, match, caller, () -> service.get().guarded(roles), body));
    }
}
