package io.rouse.itests.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rouse.api.Child;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.Workflow;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Role;
import io.rouse.embedded.Rouse;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.control.AuditTrail;
import io.rouse.spi.control.ControlQueue;
import io.rouse.spi.control.Delivery;
import io.rouse.spi.control.Order;
import io.rouse.spi.control.Receiver;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.RunKeys;
import io.rouse.spi.instance.State;
import io.rouse.spi.lifecycle.Lifecycle;
import io.rouse.spi.store.Catalogue;
import io.rouse.spi.store.InstanceStore;
import io.rouse.spi.store.StoreProvider;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The five roles, as their script makes them on a real server. */
class DatabaseRolesTest {
    private static final String ENQUEUE = "workflow_administrators";
    private static final String DEQUEUE = "workflow_management_service_users";
    private static final String ACTIVATE = "workflow_activation_users";
    private static final String OBSERVE = "instance_store_observers";
    private static final String SAVE = "instance_store_users";
    private static final List<String> ALL = List.of(ENQUEUE, DEQUEUE, ACTIVATE, OBSERVE, SAVE);
    private static final Caller ANN = new Caller("ann", "shell");
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final String NEW_COMMAND = """
            insert into rouse_command (run, number, enqueued, available, forced, instance_id, kind, caller, via)
            values (gen_random_uuid(), 1, 0, 0, false, 'a', 'SUSPEND', 'ann', 'sql')""";

    private final StoreDefinition owner = prepared();

    @Test
    void eachRoleMayDoItsPartAndNoMore() throws SQLException {
        Stores.execute(
                owner,
                NEW_COMMAND,
                "insert into rouse_document values ('user', 'ann', 1, ''), ('schedule', 'daily', 1, '')",
                """
                insert into rouse_audit (id, at, command, action, caller, via, outcome)
                values (gen_random_uuid(), 0, 0, 'old', '', '', 'DONE'),
                  (gen_random_uuid(), extract(epoch from now()) * 1000, 0, 'new', '', '', 'DONE')""");
        try (Stores stores = new Stores()) {
            InstanceStore store = stores.open(owner);
            Stores.create(store, Stores.sleeper(store, "a")).join();
        }
        Map<String, List<String>> table = Map.ofEntries(
                Map.entry(NEW_COMMAND, List.of(ENQUEUE)),
                Map.entry("update rouse_command set locked = true", List.of(DEQUEUE)),
                Map.entry("delete from rouse_command", List.of(DEQUEUE)),
                Map.entry("select from rouse_command", List.of(ENQUEUE, DEQUEUE, OBSERVE, SAVE)),
                Map.entry("select claimable, due from rouse_instance", ALL),
                Map.entry("select input from rouse_instance", List.of(ENQUEUE, DEQUEUE, OBSERVE, SAVE)),
                Map.entry("update rouse_instance set status = 7", List.of(DEQUEUE, SAVE)),
                Map.entry("delete from rouse_instance", List.of(DEQUEUE, SAVE)),
                Map.entry("insert into rouse_entry values (gen_random_uuid(), 1, 1, 0, 0, 0, '', '')", List.of(SAVE)),
                Map.entry("insert into rouse_node values (gen_random_uuid(), 0, 0, '')", List.of(SAVE)),
                Map.entry("update rouse_document set revision = 2 where kind = 'schedule'", List.of(ENQUEUE, SAVE)),
                Map.entry("select from rouse_document where kind = 'user'", List.of(ENQUEUE)),
                Map.entry("insert into rouse_document values ('grant', 'eve', 1, '')", List.of(ENQUEUE)),
                Map.entry("update rouse_document set kind = 'grant' where kind = 'schedule'", List.of(ENQUEUE)),
                Map.entry("delete from rouse_audit where action = 'old'", List.of(DEQUEUE)),
                Map.entry("delete from rouse_audit where action = 'new'", List.of()),
                Map.entry("update rouse_audit set caller = 'eve'", List.of()),
                Map.entry("truncate rouse_audit", List.of()),
                Map.entry("update rouse_store set format = 2", List.of()),
                Map.entry("alter table rouse_instance add extra text", List.of()),
                Map.entry("drop table rouse_audit", List.of()),
                Map.entry("create table extra ()", List.of()));

        try (Connection connection = Engines.connect(owner)) {
            connection.setAutoCommit(false);
            table.forEach((sql, allowed) -> assertThat(ALL.stream()
                            .filter(role -> takesEffect(connection, role, sql))
                            .toList())
                    .as(sql)
                    .isEqualTo(allowed));
        }
    }

    @Test
    void aCommandPassesFromRoleToRole() throws SQLException {
        try (InstanceStore saving = Engines.stores().open(login(SAVE));
                InstanceStore activating = Engines.stores().open(login(ACTIVATE));
                ControlQueue enqueuing = Engines.queues().open(login(ENQUEUE));
                InstanceStore observing = Engines.stores().open(login(OBSERVE));
                ControlQueue watching = Engines.queues().open(login(OBSERVE));
                InstanceStore changing = Engines.stores().open(login(DEQUEUE));
                ControlQueue dequeuing = Engines.queues().open(login(DEQUEUE))) {
            saving.catalogue().register(List.of(new Catalogue.Listing(Stores.ORDER, "")));
            State due = State.initial(Status.RUNNABLE, saving.now());
            Stores.create(saving, Instance.create("a", Stores.ORDER, due, null, null, saving.now()))
                    .join();
            assertThat(activating.nextDue()).containsOnlyKeys(Stores.ORDER);

            enqueuing
                    .enqueue("a", null, new Order(CommandKind.DELETE, true, ANN, null), null)
                    .join();
            assertThat(watching.list(null, false, 5)).hasSize(1);
            assertThat(observing
                            .queries()
                            .read(observing.queries().find("a").orElseThrow().run(), 0, 0))
                    .isPresent();

            Delivery delivery = dequeuing
                    .receive(new Receiver(Set.of(UUID.randomUUID()), PATIENCE), 1)
                    .get(0);
            Instant now = changing.now();
            changing.update(Lifecycle.decide(delivery.instance(), delivery.command(), now)
                            .update())
                    .join();
            dequeuing
                    .complete(
                            delivery,
                            new AuditEntry(
                                    RunKeys.next(now),
                                    now,
                                    "delete",
                                    null,
                                    "a",
                                    null,
                                    1,
                                    ANN,
                                    null,
                                    Outcome.DONE,
                                    null))
                    .join();

            assertThat(observing.queries().find("a")).isEmpty();
            assertThat(watching.count(false)).isZero();
            assertThat(watching.audit().list(new AuditTrail.Query("a", null, null), null, 5))
                    .hasSize(1);
            assertThat(dequeuing.audit().purge(now.plus(PATIENCE), 5)).isZero();
        }
    }

    @Test
    void aNodeAndAWorkerRunWithJustTheirRoles() throws SQLException {
        Workflow<Object, Object> parent = (context, input) -> {
            context.step("first", Integer.class, () -> 1);
            context.sleep(Duration.ofMillis(20));
            context.child(Child.of("child", Object.class), null);
            return context.await("go", String.class);
        };
        Workflow<Object, Object> child = (context, input) -> context.await("never", String.class);
        try (Rouse node =
                        Rouse.builder().store(login(ALL.toArray(String[]::new))).start();
                Rouse worker = Rouse.builder()
                        .store(login(DEQUEUE, ACTIVATE, SAVE))
                        .workflow(Map.of("workflow.name", "parent"), parent)
                        .workflow(Map.of("workflow.name", "child"), child)
                        .start()) {
            Operations operations = node.operations();
            worker.client().start("parent", "a", null);
            operations.messages(ANN).start(Start.of("parent", "b", null).attribute("shop", "7"));
            await().atMost(PATIENCE)
                    .until(() -> node.client().count("parent", Status.WAITING) == 2
                            && worker.client().count("child", Status.WAITING) == 2);
            assertThatThrownBy(() -> worker.client().cancel("b")).hasMessageContaining("does not let its user do this");

            node.client().signal("a", "go", "done");
            assertThat(node.client().result("a", String.class, PATIENCE)).isEqualTo("done");
            operations.jobs(ANN).begin(Instruction.of(CommandKind.CANCEL), Filter.ALL.and("id", "b"));

            await().atMost(PATIENCE)
                    .until(() -> node.client().status("b") == Status.CANCELED
                            && node.client().count("child", Status.CANCELED) == 1);
            operations.grants(ANN).add(Grant.of("bob", Role.USER));
            assertThat(operations.grants(ANN).list()).hasSize(1);
        }
    }

    @Test
    void theMembersOfOneStoresRolesHaveNoRightsInAnother() throws SQLException {
        StoreDefinition member = login(ALL.toArray(String[]::new));
        StoreDefinition trespasser =
                new StoreDefinition("other", prepared().url(), member.properties(), null, "a test");

        assertThatThrownBy(() -> Engines.stores().open(trespasser)).hasMessageContaining("permission denied");
    }

    /** A database whose owner has created the tables, and run the script twice. */
    private static StoreDefinition prepared() {
        StoreDefinition database = Engines.POSTGRES.newDatabase();
        StoreProvider provider = Engines.stores();
        provider.open(database).close();
        String script = provider.rolesScript().orElseThrow();
        try {
            Stores.execute(database, script, script);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return database;
    }

    private String prefixed(String role) {
        return owner.database().replaceFirst(".*/", "") + "_" + role;
    }

    private StoreDefinition login(String... roles) throws SQLException {
        String user = "login_" + UUID.randomUUID().toString().substring(24);
        String memberships = Stream.of(roles).map(this::prefixed).collect(Collectors.joining(", "));
        Stores.execute(owner, "create role " + user + " login password 'a secret' in role " + memberships);
        return new StoreDefinition(
                "default", owner.url(), Map.of("user", user, "password", "a secret"), null, "a test");
    }

    /** False if it is refused, or finds no row that the role may touch. It is rolled back. */
    private boolean takesEffect(Connection connection, String role, String sql) {
        try (Statement statement = connection.createStatement()) {
            try {
                statement.execute("set local role " + prefixed(role));
                return statement.execute(sql)
                        ? statement.getResultSet().next()
                        : statement.getUpdateCount() > 0 || !sql.matches("(?s)(insert|update|delete) .*");
            } finally {
                connection.rollback();
            }
        } catch (SQLException e) {
            assertThat(e.getSQLState()).as("%s", e).isEqualTo("42501");
            return false;
        }
    }
}
