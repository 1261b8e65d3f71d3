package io.rouse.itests.engine.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.Step;
import io.rouse.api.Workflow;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChangingCodeTest extends OnEachStore {
    record Before(String name, int dropped) {}

    record Renamed(String name, String added) {}

    record Incompatible(List<Integer> name) {}

    record Envelope(
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Object content) {}

    static final class Tripwire {
        static final AtomicInteger MADE = new AtomicInteger();

        Tripwire() {
            MADE.incrementAndGet();
        }
    }

    @Test
    void changedStepsSuspendNamingBothAndRestoredCodeFinishes() {
        start(stepsThenWait("reserve", "charge"));
        awaitStatus(Status.WAITING);
        deploy(stepsThenWait("reserve", "ship"));
        client.signal(id, "go", "end");

        assertThat(awaitStatus(Status.SUSPENDED).reason())
                .startsWith("Position 2 was recorded as step \"charge\", but the code asked for step \"ship\".");
        deploy(stepsThenWait("reserve", "charge"));
        client.resume(id);
        assertThat(result(String.class)).isEqualTo("end");
        assertThat(done).containsExactly("reserve", "charge");
    }

    @Test
    void aStepAddedBeforeAWaitThatHasBegunIsNotRun() {
        start(stepsThenWait("reserve"));
        awaitStatus(Status.WAITING);
        deploy(stepsThenWait("reserve", "charge"));
        client.signal(id, "go", "end");

        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("signal \"go\"", "step \"charge\"");
        assertThat(done).containsExactly("reserve");
    }

    @Test
    void codeThatEndsBeforeItsJournalSuspendsEvenIfErrorsTerminate() {
        start(stepsThenWait("reserve"));
        awaitStatus(Status.WAITING);
        deploy((context, input) -> "nothing", "onError", "terminate");
        client.signal(id, "go", "end");

        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("step \"reserve\"", "ended before it");
    }

    @Test
    void aRecordMayBeRenamedAndGainAndLoseFields() {
        sleepWith(Before.class, new Before("tea", 3));
        deploy(loading(Renamed.class, null));
        client.signal(id, "go", null);

        assertThat(result(Renamed.class)).isEqualTo(new Renamed("tea", null));
    }

    @Test
    void whatCannotBeReadSuspendsWithTheCause() {
        sleepWith(Before.class, new Before("tea", 3));
        deploy(loading(Incompatible.class, null));
        client.signal(id, "go", null);

        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("step \"load\"", "Incompatible", "at \"name\"");
    }

    @Test
    void noClassNamedInStoredDataIsInstantiated() {
        start((context, input) -> context.await("in", Envelope.class).content() != null);
        client.signal(id, "in", new Json("{\"content\":{\"@class\":\"" + Tripwire.class.getName() + "\"}}"));

        assertThat(awaitStatus(Status.SUSPENDED).reason()).contains("Envelope");
        assertThat(Tripwire.MADE).hasValue(0);
    }

    @Test
    void newInstancesTakeTheHighestVersionAndOldOnesKeepTheirs() {
        start((context, input) -> context.await("go", String.class) + 1);
        awaitStatus(Status.WAITING);
        deploy(id, (context, input) -> context.await("go", String.class) + 2, "version", 2);
        client.start(id, id + "-new", null);
        client.signal(id, "go", "v");
        client.signal(id + "-new", "go", "v");

        assertThat(result(String.class)).isEqualTo("v1");
        assertThat(client.result(id + "-new", String.class, PATIENCE)).isEqualTo("v2");
    }

    @Test
    void continueAsNewMovesToTheCurrentVersion() {
        start((context, input) -> context.continueAsNew(context.await("go", String.class)));
        awaitStatus(Status.WAITING);
        deploy(id, (context, input) -> input + " in 2", "version", 2);
        client.signal(id, "go", "carried");

        assertThat(result(String.class)).isEqualTo("carried in 2");
    }

    @Test
    void aPatchAppliesOnlyToInstancesThatHadNotPassedIt() {
        start(stepsThenWait("reserve"));
        awaitStatus(Status.WAITING);
        deploy(patched());
        client.signal(id, "go", "old");
        assertThat(result(String.class)).isEqualTo("old");
        assertThat(done).containsExactly("reserve");

        client.start(Start.of(id, id + "-new", null).signal(Signal.of("go", "new")));
        assertThat(client.result(id + "-new", String.class, PATIENCE)).isEqualTo("new");
        assertThat(done).containsExactly("reserve", "reserve", "check fraud");
    }

    @Test
    void aPatchBeforeAStepThatWasCutOffLeavesItsKeyAlone() {
        useOwnStore(builder -> builder.setting("host.stop.timeout", "20ms"));
        Gate gate = new Gate();
        Step.Action charge = attempt -> {
            done.add(attempt.key());
            gate.pass();
        };
        start((context, input) -> {
            context.step("charge", charge);
            return null;
        });
        gate.awaitArrivals(1);
        undeploy();
        gate.open();
        deploy((context, input) -> {
            if (context.patched("fraud")) {
                context.step("check fraud", attempt -> done.add(attempt.key()));
            }
            context.step("charge", charge);
            return null;
        });

        awaitStatus(Status.COMPLETED);
        assertThat(done).hasSize(3);
        assertThat(done.get(2)).isEqualTo(done.get(0)).isNotEqualTo(done.get(1));
    }

    @Test
    void aNodeThatLacksARecordedPatchLeavesTheInstanceToOneThatHasIt() {
        useOwnStore(builder -> builder);
        start(patched());
        awaitStatus(Status.WAITING);
        deploy(stepsThenWait("reserve"));
        client.signal(id, "go", "end");
        soon().until(() -> String.valueOf(instance(id).state().waitsFor()).contains("patch \"fraud\""));

        useNewNode(builder -> builder);
        deploy(patched());
        assertThat(result(String.class)).isEqualTo("end");
        assertThat(done).containsExactly("reserve", "check fraud");
    }

    private Workflow<Object, String> stepsThenWait(String... steps) {
        return (context, input) -> {
            Stream.of(steps).forEach(step -> note(context, step));
            return context.await("go", String.class);
        };
    }

    private Workflow<Object, String> patched() {
        return (context, input) -> {
            note(context, "reserve");
            if (context.patched("fraud")) {
                note(context, "check fraud");
            }
            return context.await("go", String.class);
        };
    }

    private <T> void sleepWith(Class<T> type, T value) {
        start(loading(type, value));
        awaitStatus(Status.WAITING);
    }

    private static <T> Workflow<Object, T> loading(Class<T> type, T value) {
        return (context, input) -> {
            T loaded = context.step("load", type, () -> value);
            context.await("go", String.class);
            return loaded;
        };
    }
}
