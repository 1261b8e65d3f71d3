package io.rouse.itests.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.HistoryEvent;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Page;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.payload.HistoryJson;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FindingTest extends OperatorFixture {
    @Test
    void filtersAndGroupsByWhatUsersType() {
        node.client().start(Start.of("job", "a-1", null).attribute("customer", "7"));
        node.client().start(Start.of("job", "a-2", null).after(Duration.ofHours(1)));
        node.client().start("job", "b-1", "bug");
        awaitStatus("a-1", Status.WAITING);
        awaitStatus("b-1", Status.SUSPENDED);
        reach("b-2", Status.SUSPENDED);
        reach("c-1", Status.COMPLETED);
        reach("c-2", Status.RUNNABLE);
        reach("c-3", Status.RUNNING);
        String self = operations().farm(ANN).nodes().items().get(0).id();

        assertThat(ids(Filter.ALL)).containsExactly("c-3", "c-2", "c-1", "b-2", "b-1", "a-2", "a-1");
        assertThat(ids(where("status", "Waiting,FINISHED"))).containsExactly("c-1", "a-2", "a-1");
        assertThat(ids(where("workflow", "ABSENT").and("version", "v1"))).containsExactly("c-2");
        assertThat(ids(where("reason", "error"))).containsExactly("b-1");
        assertThat(ids(where("prefix", "b-").and("application", "default"))).containsExactly("b-2", "b-1");
        assertThat(ids(where("attribute", "customer=7").and("store", "Default")))
                .containsExactly("a-1");
        assertThat(ids(where("node", self.substring(0, 8)))).containsExactly("c-3");
        assertThat(ids(where("due-after", "30m").and("due-before", "2h"))).containsExactly("a-2");
        assertThat(ids(where("parent", "nobody"))).isEmpty();
        assertThat(count(where("created-after", "2h"))).isEqualTo(7);
        assertThat(count(where("updated-before", "2h"))).isZero();
        assertThat(count(where("created-after", "999999999w"))).isEqualTo(7);

        assertThat(groups("Status"))
                .isEqualTo(Map.of("waiting", 2L, "suspended", 2L, "completed", 1L, "runnable", 1L, "running", 1L));
        assertThat(groups("reason")).isEqualTo(Map.of("user", 1L, "error", 1L, "", 5L));
        assertThat(groups("version")).isEqualTo(Map.of("job v1", 6L, "absent v1", 1L));
        assertThat(groups("application")).isEqualTo(Map.of("default", 7L));
        assertThat(groups("attribute:customer")).isEqualTo(Map.of("7", 1L, "", 6L));
        assertThat(groups("created:100000d")).isEqualTo(Map.of("1970-01-01T00:00:00Z", 7L));

        assertThatThrownBy(() -> ids(where("status", "wating"))).hasMessageContaining("Did you mean \"waiting\"?");
        assertThatThrownBy(() -> ids(where("workflow", "jobs"))).hasMessageContaining("Did you mean \"job\"?");
        assertThatThrownBy(() -> ids(where("store", "defualt"))).hasMessageContaining("Did you mean \"default\"?");
        assertThatThrownBy(() -> ids(where("node", "nowhere"))).hasMessageStartingWith("There is no node");
        assertThatThrownBy(() -> instances().list(Filter.ALL, "7", 1)).hasMessageContaining("is not a cursor");
    }

    @Test
    void pagesThroughAllStoresNewestFirst() {
        addOtherStore(Engine.SQLITE);
        List<String> started = new ArrayList<>();
        for (int n = 0; n < 7; n++) {
            node.client().start(Start.of("job", "n" + n, null).store(n % 3 == 0 ? "other" : "default"));
            started.add("n" + n);
        }

        List<InstanceView> listed = new ArrayList<>();
        String cursor = null;
        do {
            Page<InstanceView> page = instances().list(Filter.ALL, cursor, 2);
            listed.addAll(page.items());
            cursor = page.next();
        } while (cursor != null);

        assertThat(listed).extracting(InstanceView::id).containsExactlyInAnyOrderElementsOf(started);
        assertThat(listed).extracting(InstanceView::run).isSortedAccordingTo(RunKeys.ORDER.reversed());
        assertThat(groups("store")).isEqualTo(Map.of("default", 4L, "other", 3L));
    }

    @Test
    void showsWhatAnInstanceWaitsForAndWhatCameOfIt() {
        reach("asleep", Status.WAITING);
        reach("homeless", Status.RUNNABLE);
        operations().messages(ANN).start(Start.of("job", "quick", new Json("\"completed\"")));
        node.client().start("job", "broken", "bug");

        assertThat(instances().show("asleep", null).notes())
                .singleElement()
                .asString()
                .contains("signal \"go\"");
        assertThat(instances().show("homeless", null).reason()).isEqualTo("The code of absent v1 is not deployed.");
        assertThat(instances()
                        .settled("asleep", null, Duration.ofMillis(20))
                        .join()
                        .status())
                .isEqualTo(Status.WAITING);
        assertThat(instances().settled("broken", null, PATIENCE).join().reason())
                .contains("oops");
        assertThat(operations()
                        .json(instances().settled("quick", null, PATIENCE).join())
                        .text())
                .startsWith(
                        "{\"id\":\"quick\",\"workflow\":\"job\",\"version\":1,\"status\":\"completed\",\"reason\":null,"
                                + "\"result\":{\"total\":3},\"node\":null,");
    }

    @Test
    void aHistoryTellsWhoDidWhatAndReplays() {
        deploy("order", 1, (context, input) -> {
            context.step("reserve", Integer.class, () -> 4);
            context.reply("approve", context.await("approve", String.class) + "!");
            return context.await("ship", String.class, Duration.ofDays(1));
        });
        deploy("order", 2, (context, input) -> context.step("charge", Integer.class, () -> 5));
        node.client().start(Start.of("order", "o", Map.of("item", "tea")).version(1));
        Json reply = operations()
                .messages(ANN)
                .request(Address.id("o"), Signal.of("approve", new Json("\"yes\"")), PATIENCE)
                .join();
        awaitStatus("o", Status.WAITING);
        send(CommandKind.SUSPEND, "o");
        soon().untilAsserted(() -> assertThat(audited("o")).containsExactlyInAnyOrder("signal done", "suspend done"));

        List<HistoryEvent> history = instances().history("o", null);
        Snapshot rebuilt = HistoryJson.read(
                new ByteArrayInputStream(operations().json(history).text().getBytes(StandardCharsets.UTF_8)));

        assertThat(reply).isEqualTo(new Json("\"yes!\""));
        assertThat(history.get(0).data()).isEqualTo(new Json("{\"item\":\"tea\"}"));
        assertThat(history)
                .extracting(event -> event.event() + " " + event.name())
                .contains("received approve")
                .containsSubsequence("created order", "step reserve", "signal approve", "timer ship");
        assertThat(history)
                .filteredOn(event -> event.event().equals(HistoryEvent.COMMAND))
                .extracting(HistoryEvent::name, HistoryEvent::by, HistoryEvent::detail)
                .containsExactly(tuple("suspend", "ann", "a test"));
        assertThat(node.hosts().verify(rebuilt, new WorkflowKey("order", 1))).isEmpty();
        assertThat(node.hosts().verify(rebuilt, new WorkflowKey("order", 2)))
                .get()
                .asString()
                .contains("reserve", "charge");
    }

    private Map<String, Long> groups(String by) {
        return instances().count(Filter.ALL, by).groups();
    }
}
