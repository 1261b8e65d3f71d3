package io.rouse.itests.engine.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Outcome;
import io.rouse.api.operator.Role;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Tokens;
import io.rouse.api.operator.Transfer;
import io.rouse.core.internal.operator.OperatorService;
import io.rouse.spi.control.AuditEntry;
import io.rouse.spi.instance.RunKeys;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What a grant that is limited to stores and workflows lets its holder see and do, and what the trail keeps of it. */
class GrantsTest extends OperatorFixture {
    private static final Caller BOB = new Caller("bob", "http");
    private static final Instruction SUSPEND = Instruction.of(CommandKind.SUSPEND);
    private static final String PASSWORD = "correct horse battery";

    @Test
    void whatIsReadShowsOnlyTheGrantedWorkflowsOfTheGrantedStores() {
        addOtherStore(Engine.SQLITE);
        startMineAndTheirs();
        operations().messages(ANN).start(Start.of("job", "elsewhere", null).store("other"));
        operations().schedules(ANN).create(Schedules.Definition.of("payday", "payroll", "@yearly", null), false);
        awaitEnd(operations().jobs(ANN).begin(SUSPEND, where("workflow", "payroll")));
        grant(Role.ADMINISTRATOR, List.of("default"), "job");
        soon().until(() -> trail("ann").stream().anyMatch(entry -> "mine".equals(entry.id())));
        ByteArrayOutputStream export = new ByteArrayOutputStream();
        guarded().transfer(BOB).export(Filter.ALL, Transfer.Mode.COPY, export);

        List<Object> views = List.of(
                guarded().instances(BOB).list(Filter.ALL, null, 10),
                guarded().instances(BOB).count(Filter.ALL, "workflow"),
                guarded().audit(BOB).list(Audit.Query.ALL, null, 10),
                guarded().jobs(BOB).list(),
                guarded().jobs(BOB).preview(SUSPEND, Filter.ALL),
                guarded().schedules(BOB).list(),
                guarded().versions(BOB).list(null),
                guarded().versions(BOB).workflows(),
                guarded().farm(BOB).stores().stream().map(Farm.Store::name).toList());

        assertThat(List.of(operations().json(views).text(), export.toString(UTF_8)))
                .allSatisfy(text ->
                        assertThat(text).contains("mine").doesNotContain("theirs", "payroll", "elsewhere", "other"));
        assertThat(guarded().instances(BOB).count(Filter.ALL, null).total()).isEqualTo(1);
        assertDenied(() -> guarded().instances(BOB).show("theirs", null));
        assertDenied(() -> guarded().instances(BOB).history("elsewhere", null));
        assertDenied(() -> guarded().instances(BOB).count(where("store", "other"), null));
        assertDenied(() -> guarded().schedules(BOB).delete("payday"));
        assertDenied(
                () -> guarded().schedules(BOB).create(Schedules.Definition.of("payday", "job", "@daily", null), true));
        assertThatThrownBy(() -> guarded().instances(BOB).show("theirz", null)).hasMessageNotContaining("theirs");
    }

    @Test
    void commandsReachOnlyWhatIsGrantedEvenWhereMoreMayBeRead() {
        startMineAndTheirs();
        grant(Role.OPERATOR, List.of(), "job");
        grant(Role.OBSERVER, List.of());

        assertDenied(() -> guarded().commands(BOB).send(SUSPEND, List.of("mine", "theirs"), null, PATIENCE));
        assertDenied(() -> guarded().jobs(BOB).begin(SUSPEND, where("workflow", "payroll")));
        assertDenied(() -> guarded().messages(BOB).signal(Address.id("theirs"), Signal.of("go", "x")));
        assertDenied(() -> guarded().messages(BOB).start(Start.of("payroll", "new", null)));
        assertDenied(() ->
                guarded().messages(BOB).start(Start.of("job", "theirs", null).signal(Signal.of("go", "x"))));
        assertThat(ids(where("status", "waiting"))).containsExactly("theirs", "mine");

        assertThat(awaitEnd(guarded().jobs(BOB).begin(SUSPEND, Filter.ALL)).done())
                .isEqualTo(1);
        assertThat(ids(where("status", "waiting"))).containsExactly("theirs");
    }

    @Test
    void aJobKeepsToItsGrantOnTheNodeThatTakesItOver() {
        startMineAndTheirs();
        grant(Role.OPERATOR, List.of(), "job");
        // Closed, the service still begins jobs, but works on none.
        ((OperatorService) operations()).close();
        Jobs.View begun = guarded().jobs(BOB).begin(SUSPEND, Filter.ALL);
        assertThat(ids(where("status", "suspended"))).isEmpty();

        node.close();
        node = newNode(url, builder -> builder);

        assertThat(awaitEnd(begun).done()).isEqualTo(1);
        assertThat(ids(where("status", "suspended"))).containsExactly("mine");
    }

    @Test
    void payloadsAreHiddenUnlessGranted() {
        node.client().start("job", "mine", "input-7");
        node.client().signal("mine", "go", "signal-7");
        awaitStatus("mine", Status.COMPLETED);
        operations()
                .schedules(ANN)
                .create(Schedules.Definition.of("s", "job", "@yearly", new Json("\"plan-7\"")), false);
        Supplier<String> seen = () -> operations()
                .json(List.of(
                        guarded().instances(BOB).show("mine", null),
                        guarded().instances(BOB).settled("mine", null, PATIENCE).join(),
                        guarded().instances(BOB).history("mine", null),
                        guarded().schedules(BOB).list()))
                .text();
        grant(Role.OPERATOR, List.of());
        grant(Role.ADMINISTRATOR, List.of(), "payroll");

        assertThat(seen.get()).doesNotContain("input-7", "signal-7", "plan-7");

        operations().grants(ANN).add(new Grant("bob", Role.OBSERVER, List.of(), List.of("job"), true));
        assertThat(seen.get()).contains("input-7", "signal-7", "plan-7");
    }

    @Test
    void aPayloadThatCannotBeReadIsNotQuoted() {
        deploy("count", 1, (context, input) -> context.await("go", Integer.class));
        grant(Role.OBSERVER, List.of());
        Map.of("text", "card-4111", "number", 41114111411141114L).forEach((id, payload) -> {
            node.client().start("count", id, null);
            node.client().signal(id, "go", payload);

            assertThat(awaitStatus(id, Status.SUSPENDED).reason()).contains("does not fit Integer");
            assertThat(operations()
                            .json(guarded().instances(BOB).history(id, null))
                            .text())
                    .doesNotContain(payload.toString());
        });
    }

    @Test
    void aKeyFetchesTheReplyOnlyWithTheSignalThatItCameWith() {
        deploy("teller", 1, (context, input) -> {
            context.reply("ask", "balance of " + context.await("ask", String.class));
            return context.await("close", String.class);
        });
        node.client().start("teller", "a", null);
        grant(Role.USER, List.of());
        Function<String, Json> ask = account -> guarded()
                .messages(BOB)
                .request(Address.id("a"), new Signal("ask", account, "key-1"), PATIENCE)
                .join();

        assertThat(List.of(ask.apply("ann"), ask.apply("ann"))).containsOnly(new Json("\"balance of ann\""));
        assertThatThrownBy(() -> ask.apply("eve")).hasMessageContaining("another signal with this key");
    }

    @Test
    void anExportThatBreaksOffIsInTheTrail() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();

        assertThatThrownBy(() -> operations().transfer(ANN).export(Filter.ALL, Transfer.Mode.COPY, closed))
                .hasMessageContaining("could not be written");
        assertThat(trail("ann")).singleElement().asString().contains("export", "broken off");
    }

    @Test
    void aTokenHoldsOnOtherNodesUntilItExpiresOrIsRevoked() {
        Operations other = newNode(url, builder -> builder).operations();
        Tokens.Issued brief = operations().tokens(ANN).create("brief", "1s");
        String lasting = operations().tokens(ANN).create("lasting", "1h").secret();
        operations().grants(ANN).add(Grant.of("token:lasting", Role.OPERATOR));
        assertThat(other.bearer(lasting)).contains("token:lasting");
        assertThat(other.guarded(Set.of()).grantsOf("token:lasting")).hasSize(1);
        assertThat(store().documents().list("token").toString()).doesNotContain(lasting);

        soon().until(() -> other.bearer(brief.secret()).isEmpty());
        assertThat(store().now()).isAfterOrEqualTo(brief.expires().minusMillis(100));
        assertThat(other.bearer(lasting)).isPresent();

        operations().tokens(ANN).revoke("lasting");
        assertThat(operations().bearer(lasting)).isEmpty();
        soon().until(() -> other.bearer(lasting).isEmpty());
        soon().until(() -> other.guarded(Set.of()).grantsOf("token:lasting").isEmpty());
    }

    @Test
    void usersAndGrantsHoldOnOtherNodesUntilTheyAreDeleted() {
        Operations other = newNode(url, builder -> builder).operations();
        Instances kept = other.guarded(Set.of()).instances(BOB);
        operations().users(ANN).create("bob", PASSWORD);
        grant(Role.OBSERVER, List.of());

        assertThat(other.isPassword("bob", PASSWORD)).isTrue();
        assertThat(other.isPassword("bob", "wrong")).isFalse();
        assertThat(other.isPassword("eve", PASSWORD)).isFalse();
        assertThat(kept.count(Filter.ALL, null).total()).isZero();
        assertThat(store().documents().list("user")).singleElement().asString().doesNotContain(PASSWORD);

        operations().users(ANN).delete("bob");

        soon().until(() -> !other.isPassword("bob", PASSWORD));
        soon().untilAsserted(() -> assertDenied(() -> kept.count(Filter.ALL, null)));
        assertThat(trail("ann"))
                .extracting(Audit.View::action)
                .containsExactlyInAnyOrder("user-delete", "grant", "user-create");
    }

    @Test
    void theTrailHasStartsSignalsAndALimitedNumberOfRefusals() {
        grant(Role.USER, List.of());
        guarded().messages(BOB).start(Start.of("job", "mine", "input-7"));
        guarded().messages(BOB).signal(Address.id("mine"), Signal.of("go", "signal-7"));
        Instruction cancel = new Instruction(CommandKind.CANCEL, false, "late");

        for (int i = 0; i < 50; i++) {
            assertDenied(() -> guarded().commands(BOB).send(cancel, List.of("mine"), null, PATIENCE));
        }
        operations().loginFailed(new Caller(PASSWORD, "http"), "Wrong.");

        assertThat(trail("bob").stream()
                        .collect(Collectors.groupingBy(
                                entry -> String.join(
                                        " ",
                                        entry.action(),
                                        entry.id(),
                                        entry.via(),
                                        entry.reason(),
                                        entry.outcome().name()),
                                Collectors.counting())))
                .isEqualTo(Map.of(
                        "start mine http null DONE",
                        1L,
                        "signal mine http null DONE",
                        1L,
                        "cancel mine http late REFUSED",
                        20L));
        assertThat(trail("(unknown)"))
                .singleElement()
                .asString()
                .contains("30 refusals")
                .doesNotContain(PASSWORD);
        assertThat(trail("bob").toString()).doesNotContain("input-7", "signal-7");
    }

    @Test
    void theTrailIsTrimmedToItsRetention() {
        for (int days : List.of(1, 3)) {
            Instant at = store().now().minus(Duration.ofDays(days));
            AuditEntry entry = new AuditEntry(
                    RunKeys.next(at), at, "aged " + days, null, null, null, 0, BOB, null, Outcome.DONE, null);
            node.management()
                    .stores()
                    .named("default")
                    .queue()
                    .audit()
                    .append(entry)
                    .join();
        }

        newNode(url, builder -> builder.setting("audit.retention", "2d"));

        soon().untilAsserted(() ->
                assertThat(trail("bob")).extracting(Audit.View::action).containsExactly("aged 1"));
    }

    private void startMineAndTheirs() {
        deploy("payroll", 1, (context, input) -> context.await("go", String.class));
        operations().messages(ANN).start(Start.of("job", "mine", null));
        awaitStatus("mine", Status.WAITING);
        operations().messages(ANN).start(Start.of("payroll", "theirs", null));
        awaitStatus("theirs", Status.WAITING);
    }

    private void grant(Role role, List<String> stores, String... workflows) {
        operations().grants(ANN).add(new Grant("bob", role, stores, List.of(workflows), false));
    }

    private Operations guarded() {
        return operations().guarded(Set.of());
    }

    private List<Audit.View> trail(String caller) {
        return operations()
                .audit(ANN)
                .list(new Audit.Query(null, caller, null, null), null, 100)
                .items();
    }

    private static void assertDenied(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        RouseException.class, e -> assertThat(e.kind()).isEqualTo(RouseException.Kind.DENIED));
    }
}
