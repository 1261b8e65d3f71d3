package io.rouse.itests.engine.operator;

import static io.rouse.api.operator.Role.ADMINISTRATOR;
import static io.rouse.api.operator.Role.OBSERVER;
import static io.rouse.api.operator.Role.OPERATOR;
import static io.rouse.api.operator.Role.USER;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Address;
import io.rouse.api.RouseException;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.Status;
import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Progress;
import io.rouse.api.operator.Role;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Setup;
import io.rouse.api.operator.Transfer;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Walks every operation with every role, held in every way. */
class RoleTableTest extends OperatorFixture {
    private static final Instruction SUSPEND = Instruction.of(CommandKind.SUSPEND);

    /** An operation, the least role for it, and whether a grant for the workflow "job" alone will do. */
    private record Row(String operation, Role least, boolean limitable, BiConsumer<Operations, Caller> call) {}

    private final List<Row> table = List.of(
            limitable("Instances.list", OBSERVER, (o, c) -> o.instances(c).list(Filter.ALL, null, 5)),
            limitable("Instances.count", OBSERVER, (o, c) -> o.instances(c).count(Filter.ALL, null)),
            limitable("Instances.show", OBSERVER, (o, c) -> o.instances(c).show("a", null)),
            limitable("Instances.history", OBSERVER, (o, c) -> o.instances(c).history("a", null)),
            limitable(
                    "Instances.settled",
                    OBSERVER,
                    (o, c) -> o.instances(c).settled("a", null, PATIENCE).join()),
            limitable("Commands.list", OBSERVER, (o, c) -> o.commands(c).list(false, null, 5)),
            limitable("Jobs.list", OBSERVER, (o, c) -> o.jobs(c).list()),
            limitable("Jobs.show", OBSERVER, (o, c) -> o.jobs(c).show("none")),
            limitable("Versions.workflows", OBSERVER, (o, c) -> o.versions(c).workflows()),
            limitable("Versions.list", OBSERVER, (o, c) -> o.versions(c).list(null)),
            limitable("Schedules.list", OBSERVER, (o, c) -> o.schedules(c).list()),
            limitable("Schedules.show", OBSERVER, (o, c) -> o.schedules(c).show("none")),
            limitable("Audit.list", OBSERVER, (o, c) -> o.audit(c).list(Audit.Query.ALL, null, 5)),
            limitable("Farm.stores", OBSERVER, (o, c) -> o.farm(c).stores()),
            whole("Farm.nodes", OBSERVER, (o, c) -> o.farm(c).nodes()),
            whole("Farm.hosts", OBSERVER, (o, c) -> o.farm(c).hosts()),
            whole("Farm.plugins", OBSERVER, (o, c) -> o.farm(c).plugins()),
            whole("Farm.applications", OBSERVER, (o, c) -> o.farm(c).applications()),
            whole("Farm.monitor", OBSERVER, (o, c) -> o.farm(c).monitor()),
            whole("Doctor.examine", OBSERVER, (o, c) -> o.doctor(c).examine()),
            limitable("Messages.start", USER, (o, c) -> o.messages(c).start(Start.of("job", "a", null))),
            limitable("Messages.signal", USER, (o, c) -> o.messages(c).signal(Address.id("a"), Signal.of("go", null))),
            limitable(
                    "Messages.request",
                    USER,
                    (o, c) -> o.messages(c)
                            .request(Address.id("a"), Signal.of("go", null), PATIENCE)
                            .join()),
            limitable("Commands.send", OPERATOR, (o, c) -> o.commands(c).send(SUSPEND, List.of("a"), null, PATIENCE)),
            limitable("Commands.preview", OPERATOR, (o, c) -> o.commands(c).preview(SUSPEND, List.of("a"), null)),
            limitable("Commands.retry", OPERATOR, (o, c) -> o.commands(c).retry("a", null)),
            limitable("Commands.drop", OPERATOR, (o, c) -> o.commands(c).drop("a", null)),
            limitable("Jobs.begin", OPERATOR, (o, c) -> o.jobs(c).begin(SUSPEND, Filter.ALL)),
            limitable("Jobs.preview", OPERATOR, (o, c) -> o.jobs(c).preview(SUSPEND, Filter.ALL)),
            limitable("Jobs.purge", OPERATOR, (o, c) -> o.jobs(c).purge(Filter.ALL, "30d", null)),
            limitable("Jobs.previewPurge", OPERATOR, (o, c) -> o.jobs(c).previewPurge(Filter.ALL, "30d")),
            limitable("Jobs.stop", OPERATOR, (o, c) -> o.jobs(c).stop("none")),
            limitable("Repairs.retry", OPERATOR, (o, c) -> o.repairs(c).retry("a", null, null, null)),
            limitable("Versions.verify", OPERATOR, (o, c) -> o.versions(c).verify(Filter.ALL, null, Progress.NONE)),
            limitable("Schedules.pause", OPERATOR, (o, c) -> o.schedules(c).pause("none")),
            limitable("Schedules.resume", OPERATOR, (o, c) -> o.schedules(c).resume("none")),
            limitable("Schedules.trigger", OPERATOR, (o, c) -> o.schedules(c).trigger("none")),
            limitable(
                    "Schedules.create",
                    ADMINISTRATOR,
                    (o, c) -> o.schedules(c).create(Schedules.Definition.of("s", "job", "@yearly", null), true)),
            limitable(
                    "Schedules.delete", ADMINISTRATOR, (o, c) -> o.schedules(c).delete("s")),
            limitable(
                    "Repairs.migrate",
                    ADMINISTRATOR,
                    (o, c) -> o.repairs(c).migrate(Filter.ALL, 1, null, Progress.NONE)),
            limitable("Versions.pin", ADMINISTRATOR, (o, c) -> o.versions(c).pin("job", 1)),
            limitable("Versions.unpin", ADMINISTRATOR, (o, c) -> o.versions(c).unpin("job")),
            limitable(
                    "Transfer.export",
                    ADMINISTRATOR,
                    (o, c) -> o.transfer(c).export(Filter.ALL, Transfer.Mode.COPY, new ByteArrayOutputStream())),
            whole(
                    "Transfer.restore",
                    ADMINISTRATOR,
                    (o, c) -> o.transfer(c).restore(InputStream.nullInputStream(), null)),
            whole("Farm.forget", ADMINISTRATOR, (o, c) -> o.farm(c).forget("none")),
            whole("Farm.drain", ADMINISTRATOR, (o, c) -> o.farm(c).drain()),
            whole("Farm.undrain", ADMINISTRATOR, (o, c) -> o.farm(c).undrain()),
            whole("Farm.disable", ADMINISTRATOR, (o, c) -> o.farm(c).disable("default")),
            whole("Farm.enable", ADMINISTRATOR, (o, c) -> o.farm(c).enable("default")),
            whole("Farm.recycle", ADMINISTRATOR, (o, c) -> o.farm(c).recycle("default")),
            whole("Tokens.create", ADMINISTRATOR, (o, c) -> o.tokens(c).create("t", null)),
            whole("Tokens.list", ADMINISTRATOR, (o, c) -> o.tokens(c).list()),
            whole("Tokens.revoke", ADMINISTRATOR, (o, c) -> o.tokens(c).revoke("t")),
            whole("Users.create", ADMINISTRATOR, (o, c) -> o.users(c).create("u", "short")),
            whole("Users.list", ADMINISTRATOR, (o, c) -> o.users(c).list()),
            whole("Users.setPassword", ADMINISTRATOR, (o, c) -> o.users(c).setPassword("u", "short")),
            whole("Users.delete", ADMINISTRATOR, (o, c) -> o.users(c).delete("u")),
            whole("Grants.add", ADMINISTRATOR, (o, c) -> o.grants(c).add(Grant.of("u", USER))),
            whole("Grants.list", ADMINISTRATOR, (o, c) -> o.grants(c).list()),
            whole("Grants.revoke", ADMINISTRATOR, (o, c) -> o.grants(c).revoke("u", null)),
            whole("Setup.migrate", ADMINISTRATOR, (o, c) -> o.setup(c).migrate(new Setup.Login("none:", null, null))),
            whole("Setup.rolesScript", ADMINISTRATOR, (o, c) -> o.setup(c).rolesScript()));

    @Test
    void theTableNamesEveryOperation() {
        assertThat(Stream.of(Operations.class.getMethods())
                        .filter(desk -> List.of(desk.getParameterTypes()).equals(List.of(Caller.class)))
                        .flatMap(desk -> Stream.of(desk.getReturnType().getMethods()))
                        .map(method -> method.getDeclaringClass().getSimpleName() + "." + method.getName()))
                .containsExactlyInAnyOrderElementsOf(
                        table.stream().map(Row::operation).toList());
    }

    @Test
    void eachRoleMayDoJustWhatTheTableSays() {
        reach("a", Status.COMPLETED);
        Operations guarded = operations().guarded(Set.of());

        walk(guarded, new Caller("stranger", "http"), row -> false);
        walk(operations(), new Caller("stranger", "shell"), row -> true);
        for (Role role : Role.values()) {
            Predicate<Row> enough = row -> role.compareTo(row.least()) >= 0;
            operations().grants(ANN).add(Grant.of("any " + role, role));
            operations().grants(ANN).add(new Grant("job " + role, role, List.of(), List.of("job"), false));

            walk(operations().guarded(Set.of(role)), new Caller("from a realm", "http"), enough);
            walk(guarded, new Caller("any " + role, "console"), enough);
            walk(guarded, new Caller("job " + role, "http"), enough.and(Row::limitable));
        }
    }

    private void walk(Operations operations, Caller caller, Predicate<Row> allowed) {
        assertThat(table.stream()
                        .filter(row -> isAdmitted(row, operations, caller))
                        .map(Row::operation)
                        .toList())
                .as(caller.name())
                .isEqualTo(table.stream().filter(allowed).map(Row::operation).toList());
    }

    private static boolean isAdmitted(Row row, Operations operations, Caller caller) {
        try {
            row.call().accept(operations, caller);
            return true;
        } catch (RouseException e) {
            return e.kind() != RouseException.Kind.DENIED;
        }
    }

    private static Row limitable(String operation, Role least, BiConsumer<Operations, Caller> call) {
        return new Row(operation, least, true, call);
    }

    private static Row whole(String operation, Role least, BiConsumer<Operations, Caller> call) {
        return new Row(operation, least, false, call);
    }
}
