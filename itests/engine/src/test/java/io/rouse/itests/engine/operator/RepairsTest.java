package io.rouse.itests.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.Json;
import io.rouse.api.Retry;
import io.rouse.api.Status;
import io.rouse.api.Step;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowFailure;
import io.rouse.api.operator.CommandResult;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Progress;
import io.rouse.api.operator.Repairs;
import io.rouse.api.operator.Report;
import io.rouse.api.operator.Versions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class RepairsTest extends OperatorFixture {
    private final AtomicBoolean mended = new AtomicBoolean();

    @Test
    void aRetryKeepsACancelThatWasAccepted() {
        Workflow<Object, Object> order = deploy("order", 1, (context, input) -> {
            context.await("go", String.class);
            return context.step("ship", Boolean.class, () -> done.add("ship"));
        });
        node.client().start("order", "o", null);
        awaitStatus("o", Status.WAITING);
        node.undeploy(order);
        node.client().signal("o", "go", null);
        node.client().cancel("o");
        node.client().suspend("o");
        repairs().retry("o", null, null, null);
        deploy("order", 1, order);

        awaitStatus("o", Status.CANCELED);
        assertThat(done).isEmpty();
    }

    @Test
    void aRetryBeginsAtTheStepThatFailedOrAtOneThatIsNamed() {
        deploy("order", 1, (context, input) -> {
            note(context, "reserve");
            note(context, "charge");
            context.step("ship", attempt -> failUnlessMended("ship"));
            return "shipped";
        });
        node.client().start("order", "o", null);
        awaitStatus("o", Status.FAILED);

        assertThatThrownBy(() -> repairs().retry("o", null, "chrage", null))
                .hasMessageContaining("Did you mean \"charge\"?");
        assertThatThrownBy(() -> repairs().retry("o", null, "9", null)).hasMessageEndingWith("Give one from 1 to 4.");
        repairs().retry("o", null, "charge", "new card");
        awaitStatus("o", Status.FAILED);
        mended.set(true);
        repairs().retry("o", null, null, null);

        assertThat(awaitStatus("o", Status.COMPLETED).result()).isEqualTo(new Json("\"shipped\""));
        assertThat(done).containsExactly("reserve", "charge", "charge", "ship");
        assertThat(audited("o")).containsExactly("retry done", "retry done", "retry refused", "retry refused");
        assertThatThrownBy(() -> repairs().retry("o", null, null, null))
                .hasMessageContaining("is completed. Only a failed or suspended");
    }

    @Test
    void aRetryNeverCountsOnWorkThatWasUndone() {
        deploy("order", 1, (context, input) -> {
            note(context, "check");
            note(context, "charge");
            context.compensate("refund", attempt -> done.add("refund"));
            context.step("ship", attempt -> failUnlessMended("ship"));
            return null;
        });
        node.client().start("order", "o", null);
        awaitStatus("o", Status.FAILED);
        mended.set(true);

        assertThatThrownBy(() -> repairs().retry("o", null, null, null))
                .hasMessageEndingWith("Retry it from position 2 (step \"charge\") or earlier.");
        repairs().retry("o", null, "2", null);

        awaitStatus("o", Status.COMPLETED);
        assertThat(done).containsExactly("check", "charge", "refund", "charge", "ship");
    }

    @Test
    void aStepThatRanOutOfAttemptsKeepsItsIdempotencyKey() {
        deploy(
                "order",
                1,
                (context, input) -> context.step(Step.of("charge", String.class).retry(Retry.attempts(1)), attempt -> {
                    done.add(attempt.key());
                    if (!mended.get()) {
                        throw new IOException("timed out");
                    }
                    return "paid";
                }));
        node.client().start("order", "o", null);
        soon().until(
                        () -> instances().show("o", null),
                        view -> view.status() == Status.SUSPENDED && view.node() == null);
        mended.set(true);

        repairs().retry("o", null, null, null);

        awaitStatus("o", Status.COMPLETED);
        assertThat(done).containsExactly(done.get(0), done.get(0));
    }

    @Test
    void onlyInstancesWhoseJournalsReplayAreMigrated() {
        deploy("order", 1, (context, input) -> {
            note(context, String.valueOf(input));
            return context.await("go", String.class) + " by 1";
        });
        node.client().start("order", "fits", "reserve");
        node.client().start("order", "differs", "backorder");
        reach("bystander", Status.WAITING);
        awaitStatus("fits", Status.WAITING);
        awaitStatus("differs", Status.WAITING);
        deploy("order", 2, (context, input) -> {
            note(context, "reserve");
            return context.await("go", String.class) + " by 2";
        });
        Filter orders = where("workflow", "order");

        List<String> progress = new ArrayList<>();
        assertThat(versions()
                        .verify(Filter.ALL, null, (seen, total) -> progress.add(seen + "/" + total))
                        .passed())
                .isEqualTo(3);
        assertThat(progress).containsExactly("3/3");
        assertThat(versions().verify(orders, 2, Progress.NONE).failures())
                .extracting(CommandResult::id)
                .containsExactly("differs");
        assertThatThrownBy(() -> repairs().migrate(Filter.ALL, 2, null, Progress.NONE))
                .hasMessageContaining("2 workflows");
        assertThatThrownBy(() -> repairs().migrate(orders, 3, null, Progress.NONE))
                .hasMessageStartingWith("order v3 is not deployed");
        Report report = repairs().migrate(orders, 2, "new tax", Progress.NONE);

        assertThat(report.passed()).isEqualTo(1);
        assertThat(report.failures())
                .singleElement()
                .extracting(CommandResult::detail)
                .asString()
                .contains("backorder", "reserve");
        assertThat(audited("fits")).containsExactly("migrate done");
        assertThat(versions().list("order").items())
                .extracting(
                        Versions.View::version,
                        Versions.View::unfinished,
                        Versions.View::current,
                        view -> view.nodes().size())
                .containsExactly(tuple(1, 1L, false, 1), tuple(2, 1L, true, 1));
        for (String id : List.of("fits", "differs")) {
            node.client().signal(id, "go", "sent");
        }
        assertThat(node.client().result("fits", String.class, PATIENCE)).isEqualTo("sent by 2");
        assertThat(node.client().result("differs", String.class, PATIENCE)).isEqualTo("sent by 1");
        assertThat(done).containsExactlyInAnyOrder("reserve", "backorder");
    }

    @Test
    void newInstancesTakeThePinnedVersion() {
        deploy("job", 2, (context, input) -> null);

        versions().pin("job", 1);
        node.client().start("job", "pinned", null);
        assertThat(versions().list("job").items())
                .extracting(Versions.View::pinned)
                .containsExactly(true, false);
        versions().unpin("job");
        node.client().start("job", "latest", null);

        assertThat(ids(where("version", "1"))).containsExactly("pinned");
        assertThat(ids(where("version", "2"))).containsExactly("latest");
        assertThatThrownBy(() -> versions().pin("job", 3)).hasMessageContaining("has no version 3");
    }

    private void note(WorkflowContext context, String step) {
        context.step(step, attempt -> done.add(step));
    }

    private void failUnlessMended(String step) {
        if (!mended.get()) {
            throw new WorkflowFailure("no courier");
        }
        done.add(step);
    }

    private Repairs repairs() {
        return operations().repairs(ANN);
    }

    private Versions versions() {
        return operations().versions(ANN);
    }
}
