package io.rouse.itests.engine.stored;

import static io.rouse.api.Status.CANCELED;
import static io.rouse.api.Status.COMPLETED;
import static io.rouse.api.Status.FAILED;
import static io.rouse.api.Status.RUNNABLE;
import static io.rouse.api.Status.RUNNING;
import static io.rouse.api.Status.SUSPENDED;
import static io.rouse.api.Status.TERMINATED;
import static io.rouse.api.Status.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Schedules;
import io.rouse.control.sql.internal.SqlControlProvider;
import io.rouse.database.internal.Databases;
import io.rouse.embedded.Rouse;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Order;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.eclipse.persistence.jpa.PersistenceProvider;

/** Writes a small store with something of every kind. Each instance is named for the state that it is left in. */
final class SampleStore {
    static final Caller ANN = new Caller("ann", "shell");

    private SampleStore() {}

    static void writeAndBackUp(Backups engine, String url, Path backup) throws IOException {
        Databases databases = new Databases(new PersistenceProvider());
        // The queue's connection outlives the node's, so that the database is in use during the backup.
        try (Rouse node = Rouse.on(url).start();
                ControlQueue queue =
                        new SqlControlProvider(databases).open(StoreDefinition.of("default", url, "a test"))) {
            addInstances(node);
            addWorkForAbsentCode(node);
            for (Status status : Status.values()) {
                assertThat(node.client().status(status.label())).isEqualTo(status);
            }
            node.crash();

            queue.enqueue("to-resume", null, new Order(CommandKind.RESUME, false, ANN, null), null)
                    .join();
            queue.enqueue("to-cancel", null, new Order(CommandKind.CANCEL, false, ANN, "no longer wanted"), null)
                    .join();
            engine.take(url, backup);
            assertThat(queue.count(false)).isGreaterThanOrEqualTo(2);
        } finally {
            databases.close();
        }
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(30)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }

    private static void addInstances(Rouse node) {
        Parcel parcel = new Parcel(false);
        node.deploy(Parcel.NAME, parcel);
        WorkflowClient client = node.client();
        reach(client, "completed", "go", COMPLETED);
        reach(client, "failed", "fail", FAILED);
        reach(client, "suspended", "bug", SUSPENDED);
        reach(client, "running", "stall", RUNNING);
        soon().until(parcel.stalledKey::isDone);
        client.signal("running", "key", parcel.stalledKey.join());
        for (String id : List.of("waiting", "canceled", "terminated", "to-resume", "to-cancel")) {
            reach(client, id, "wait", WAITING);
        }
        client.signal(Address.id("waiting"), Signal.of("second", ", 2").key("once"));
        client.cancel("canceled");
        client.terminate("terminated");
        client.suspend("to-resume");
        client.signal("to-resume", "first", ", 1");
        client.signal("to-resume", "second", ", 2");
        reach(client, "parent", "delegate", WAITING);
        Filter waitingChild = Filter.ALL.and("parent", "parent").and("status", "waiting");
        soon().until(() ->
                node.operations().instances(ANN).count(waitingChild, null).total() == 1);
        soon().until(() -> client.status("canceled") == CANCELED
                && client.status("terminated") == TERMINATED
                && client.status("waiting") == WAITING);
    }

    private static void addWorkForAbsentCode(Rouse node) {
        Parcel later = new Parcel(false);
        node.deploy(Parcel.LATER_NAME, later);
        node.client().start("later", "sleeping", Parcel.Order.of("sleep"));
        soon().until(() -> node.client().status("sleeping") == WAITING);
        node.undeploy(later);
        node.client().start("later", RUNNABLE.label(), Parcel.Order.of("go"));

        Json input = node.operations().json(Parcel.Order.of("go"));
        Schedules schedules = node.operations().schedules(ANN);
        schedules.create(
                new Schedules.Definition(
                        "paused", "later", "30 2 * * SUN", input, "Europe/Berlin", "wait", "all", null),
                false);
        schedules.pause("paused");
        schedules.create(Schedules.Definition.of("beat", "later", "* * * * * *", input), false);
    }

    private static void reach(WorkflowClient client, String id, String plan, Status status) {
        client.start("parcel", id, Parcel.Order.of(plan));
        soon().until(() -> client.status(id), status::equals);
    }
}
