package io.rouse.benchmarks.rouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rouse.api.Address;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Jobs;
import io.rouse.api.operator.Operations;
import io.rouse.api.operator.Page;
import io.rouse.api.operator.Schedules;
import io.rouse.api.operator.Transfer;
import io.rouse.benchmarks.Door;
import io.rouse.benchmarks.Load;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Locale;

/** The client and operator services, inside the node. */
record JavaDoor(WorkflowClient client, Operations operations, Caller caller) implements Door {
    private static final int PAGE = 1000;

    @Override
    public void start(String workflow, String id) {
        client.start(workflow, id, null);
    }

    @Override
    public int run(String workflow, String input) {
        return client.result(
                client.start(workflow, Load.newId(), new Json(input)).id(), Integer.class, Load.PATIENCE);
    }

    @Override
    public int ask(String id, String payload) {
        return client.request(Address.id(id), Signal.of("ask", new Json(payload)), Integer.class, Load.PATIENCE);
    }

    @Override
    public String schedule(String name, String workflow) {
        Schedules schedules = operations.schedules(caller);
        schedules.create(Schedules.Definition.of(name, workflow, "@yearly", null), false);
        String id = schedules.trigger(name).id();
        schedules.delete(name);
        return id;
    }

    @Override
    public int list(String prefix) {
        int count = 0;
        String cursor = null;
        do {
            Page<InstanceView> page = operations.instances(caller).list(filter(prefix), cursor, PAGE);
            count += page.items().size();
            cursor = page.next();
        } while (cursor != null);
        return count;
    }

    @Override
    public int command(String command, String prefix) {
        CommandKind kind = CommandKind.valueOf(command.toUpperCase(Locale.ROOT));
        Jobs jobs = operations.jobs(caller);
        String job = jobs.begin(new Instruction(kind, kind == CommandKind.DELETE, null), filter(prefix))
                .id();
        Load.until("the job has ended", () -> jobs.show(job).state() != Jobs.State.RUNNING);
        return (int) jobs.show(job).done();
    }

    @Override
    public String export(String prefix) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        operations.transfer(caller).export(filter(prefix), Transfer.Mode.COPY, lines);
        return lines.toString(UTF_8);
    }

    @Override
    public int restore(String lines) {
        return (int) operations
                .transfer(caller)
                .restore(new ByteArrayInputStream(lines.getBytes(UTF_8)), null)
                .instances();
    }

    private static Filter filter(String prefix) {
        return Filter.ALL.and("prefix", prefix);
    }
}
