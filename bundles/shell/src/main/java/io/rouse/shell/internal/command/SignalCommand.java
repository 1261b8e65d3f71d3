package io.rouse.shell.internal.command;

import io.rouse.api.Address;
import io.rouse.api.Durations;
import io.rouse.api.Json;
import io.rouse.api.Signal;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "signal",
        description = {"Sends a signal to an instance.", "The signal is kept until the workflow takes it."},
        footer = {
            "  workflow:signal order-1042 approve",
            "  workflow:signal --workflow order --by invoice 2027-17 paid '{\"amount\":12}'"
        })
final class SignalCommand extends WorkflowCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The instance's id, or with --by its attribute's value.")
    String id = "";

    @Parameters(index = "1", paramLabel = "NAME", description = "The signal's name.")
    String name = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "JSON", description = "Its payload. " + Inputs.JSON_HELP)
    @Nullable
    String payload;

    @Mixin
    StoreOption store = new StoreOption();

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "Makes a repeated send harmless: an instance takes each key once.")
    @Nullable
    String key;

    @Option(
            names = "--by",
            paramLabel = "ATTRIBUTE",
            description = "Find the instance by this attribute. Needs --workflow.")
    @Nullable
    String attribute;

    @Option(names = "--workflow", paramLabel = "WORKFLOW", description = "The workflow to look in, with --by.")
    @Nullable
    String workflow;

    @Option(names = "--reply", description = "Wait for the workflow's reply, and print it.")
    boolean reply;

    @Option(names = "--timeout", paramLabel = "DURATION", description = "How long to wait for the reply (30s).")
    String timeout = "30s";

    @Override
    void run(Call call) {
        Address address = address();
        Signal signal = new Signal(name, Inputs.json(payload, call.console()), key);
        if (reply) {
            Json answer = call.await(
                    call.messages().request(address, signal, Durations.parse(timeout)), "The signal is kept.");
            call.out().value(answer, answer.text());
            return;
        }
        boolean accepted = call.messages().signal(address, signal);
        call.out()
                .value(
                        new TreeMap<>(Map.of("id", id, "signal", name, "accepted", accepted)),
                        accepted
                                ? "Sent " + name + " to " + id + "."
                                : id + " already has a signal with this key. Nothing was changed.");
    }

    private Address address() {
        if (attribute == null && workflow == null) {
            return new Address.Id(id, store.name);
        } else if (attribute == null || workflow == null || store.name != null) {
            throw invalid("To find an instance by an attribute, give both --by and --workflow, and no --store.");
        }
        return Address.key(workflow, attribute, id);
    }
}
