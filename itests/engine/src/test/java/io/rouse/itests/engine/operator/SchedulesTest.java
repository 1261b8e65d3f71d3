package io.rouse.itests.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.Started;
import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.api.WorkflowContext;
import io.rouse.api.WorkflowType;
import io.rouse.api.operator.Doctor;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Schedules;
import io.rouse.embedded.Rouse;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchedulesTest extends OperatorFixture {
    private static final Json COMPLETED = new Json("\"completed\"");

    @Test
    void eachTimeFiresOnceInAFarm() {
        Workflow<Object, Object> tick =
                (context, input) -> context.step("tick", Boolean.class, () -> done.add(context.instanceId()));
        deploy("tick", 1, tick);
        Rouse peer = newNode(url, builder -> builder.workflow(named("tick", 1), tick));
        Schedules.Definition definition =
                new Schedules.Definition("beat", "tick", "* * * * * *", null, null, "ALLOW", "all", null);

        Instant first = schedules().create(definition, false).next();
        peer.operations().schedules(ANN).create(definition, false);
        soon().until(() -> done.size() >= 2);
        schedules().pause("beat");

        assertThat(done).doesNotHaveDuplicates().contains(idAt(first), idAt(first.plusSeconds(1)));
        assertThat(instances().show(idAt(first), null).created()).isAfterOrEqualTo(first);
        assertThat(ids(where("attribute", "schedule=beat"))).containsAll(done);
    }

    @Test
    void canBePausedTriggeredReplacedAndDeleted() {
        Schedules.Definition yearly =
                new Schedules.Definition("report", "job", "@yearly", COMPLETED, "europe/berlin", null, null, null);
        Instant next = schedules().create(yearly, false).next();

        assertThat(next.toString()).endsWith("-12-31T23:00:00Z");
        assertThat(schedules().pause("Report").next()).isNull();
        Started triggered = schedules().trigger("report");
        awaitStatus(triggered.id(), Status.COMPLETED);
        assertThat(schedules().resume("report"))
                .extracting(Schedules.View::next, Schedules.View::last)
                .containsExactly(next, triggered.id());

        Schedules.Definition other = Schedules.Definition.of("report", "job", "0 0 29 2 *", COMPLETED);
        assertThatThrownBy(() -> schedules().create(other, false)).hasMessageContaining("exists, and differs");
        assertThat(schedules().create(other, true).next().toString()).endsWith("-02-29T00:00:00Z");
        assertThatThrownBy(() -> schedules().delete("reprot")).hasMessageContaining("Did you mean \"report\"?");
        schedules().delete("report");

        assertThat(schedules().list().items()).isEmpty();
        assertThat(ids(Filter.ALL)).containsExactly(triggered.id());
    }

    @Test
    void aBadDefinitionStoresNothing() {
        node.deploy(new Counting());
        Map<Schedules.Definition, String> refusals = Map.of(
                Schedules.Definition.of("a", "jbo", "@daily", null),
                "There is no workflow",
                Schedules.Definition.of("a", "job", "0 0 30 2 *", null),
                "no time that will ever come",
                Schedules.Definition.of("a", "job", "every day", null),
                "is not a cron expression",
                Schedules.Definition.of("a", "job", "@daily", new Json("{")),
                "not valid JSON",
                Schedules.Definition.of("a", "counting", "@daily", new Json("[]")),
                "does not fit",
                Schedules.Definition.of("a".repeat(250), "job", "@daily", null),
                "at most 235 characters",
                new Schedules.Definition("a", "job", "@daily", null, "Europe/Berln", null, null, null),
                "\"Europe/Berlin\"?");

        refusals.forEach(
                (definition, why) -> assertThatThrownBy(() -> schedules().create(definition, false))
                        .isInstanceOf(RouseException.class)
                        .hasMessageContaining(why));
        assertThat(schedules().list().items()).isEmpty();
    }

    @Test
    void oneThatCannotFireSaysWhyAndGoesOnOnceMended() {
        schedules().create(Schedules.Definition.of("count", "job", "* * * * * *", COMPLETED), false);
        Counting stricter = new Counting();
        node.deploy(named("job", 2), stricter);

        soon().until(() -> schedules().show("count").problem() != null);
        assertThat(operations().doctor(ANN).examine())
                .extracting(Doctor.Finding::trouble)
                .contains("schedule-fails");
        long before = count(Filter.ALL);
        operations().versions(ANN).pin("job", 1);

        soon().until(() -> schedules().show("count").problem() == null && count(Filter.ALL) > before);
    }

    private static String idAt(Instant time) {
        return "beat-" + time.toString().replaceAll("[-:]", "");
    }

    private Schedules schedules() {
        return operations().schedules(ANN);
    }

    @WorkflowType(name = "counting")
    static final class Counting implements Workflow<Integer, Integer> {
        @Override
        public Integer run(WorkflowContext context, Integer input) {
            return input;
        }
    }
}
