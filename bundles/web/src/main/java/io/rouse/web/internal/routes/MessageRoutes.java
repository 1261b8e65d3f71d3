package io.rouse.web.internal.routes;

import static io.rouse.web.internal.http.Parameter.STORE;
import static java.util.Objects.requireNonNullElse;

import io.rouse.api.Address;
import io.rouse.api.Durations;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Started;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Messages;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Times;
import io.rouse.web.internal.http.Call;
import io.rouse.web.internal.http.Parameter;
import io.rouse.web.internal.http.Router;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Starting and signalling. */
public final class MessageRoutes {
    private MessageRoutes() {}

    /** The fields are those of {@link Start}, with times as people type them. */
    public record StartRequest(
            String workflow,
            @Nullable String id,
            @Nullable Json input,
            @Nullable Integer version,
            @Nullable String store,
            @Nullable String at,
            @Nullable String after,
            @Nullable Map<String, String> attributes,
            @Nullable SignalRequest signal) {}

    /** The instance is there only after a wait. */
    public record StartResult(
            String id, boolean created, @Nullable InstanceView instance) {}

    /** The fields are those of {@link Signal}. */
    public record SignalRequest(
            String name, @Nullable Json payload, @Nullable String key) {}

    /** A signal for the one unfinished instance of the workflow whose attribute has the value. */
    public record CorrelatedSignalRequest(
            String workflow,
            String attribute,
            String value,
            String name,
            @Nullable Json payload,
            @Nullable String key) {}

    /**
     * What came of a signal.
     *
     * @param repeated whether the instance already had one with its key; null after a wait
     * @param reply the workflow's, after a wait
     */
    public record SignalResult(
            @Nullable Boolean repeated, @Nullable Json reply) {}

    public static void addTo(Router router) {
        Parameter reply = Parameter.waitFor("the workflow's reply");
        router.api("POST /instances", "startInstance", "Starts an instance. With an id, it is safe to repeat.")
                .query(Parameter.waitFor("it to finish or be suspended by an error"))
                .body(StartRequest.class)
                .status(201, "Started.")
                .status(200, "The id already existed, and its instance is unchanged.")
                .later(StartResult.class, MessageRoutes::start);
        router.api(
                        "POST /instances/{id}/signals",
                        "signalInstance",
                        "Sends a signal. With a key, it is safe to repeat.")
                .query(STORE, reply)
                .body(SignalRequest.class)
                .later(SignalResult.class, call -> {
                    SignalRequest body = call.body(SignalRequest.class);
                    Address to = new Address.Id(call.name(), call.query().store());
                    return send(call, to, new Signal(body.name(), body.payload(), call.keyOr(body.key())));
                });
        router.api(
                        "POST /signals",
                        "signalByAttribute",
                        "Sends a signal to the instance that has an attribute's value.")
                .query(reply)
                .body(CorrelatedSignalRequest.class)
                .later(SignalResult.class, call -> {
                    CorrelatedSignalRequest body = call.body(CorrelatedSignalRequest.class);
                    Address to = Address.key(body.workflow(), body.attribute(), body.value());
                    return send(call, to, new Signal(body.name(), body.payload(), call.keyOr(body.key())));
                });
    }

    private static CompletableFuture<StartResult> start(Call call) {
        StartRequest body = call.body(StartRequest.class);
        Optional<Duration> wait = call.query().waitTime();
        SignalRequest first = body.signal();
        Started started = call.use(Operations::messages)
                .start(new Start(
                        body.workflow(),
                        call.keyOr(body.id()),
                        body.input(),
                        body.version(),
                        body.store(),
                        body.at() == null ? null : Times.future(body.at(), ZonedDateTime.now(ZoneId.systemDefault())),
                        body.after() == null ? Duration.ZERO : Durations.parse(body.after()),
                        requireNonNullElse(body.attributes(), Map.of()),
                        first == null ? null : new Signal(first.name(), first.payload(), first.key())));
        if (started.created()) {
            call.created("/instances", started.id());
        }
        if (wait.isEmpty()) {
            return CompletableFuture.completedFuture(new StartResult(started.id(), started.created(), null));
        }
        return call.use(Operations::instances)
                .settled(started.id(), body.store(), wait.get())
                .thenApply(instance -> new StartResult(started.id(), started.created(), instance));
    }

    private static CompletableFuture<SignalResult> send(Call call, Address to, Signal signal) {
        Messages messages = call.use(Operations::messages);
        return call.query()
                .waitTime()
                .map(wait -> messages.request(to, signal, wait).thenApply(reply -> new SignalResult(null, reply)))
                .orElseGet(
                        () -> CompletableFuture.completedFuture(new SignalResult(!messages.signal(to, signal), null)));
    }
}
