package io.rouse.shell.internal.command;

import io.rouse.api.operator.Farm;
import io.rouse.api.operator.Grant;
import io.rouse.api.operator.Role;
import io.rouse.api.operator.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** How far a role reaches. */
final class GrantOptions {
    static final String ROLES = "observer, user, operator or administrator.";

    @Option(names = "--store", paramLabel = "STORE", description = "Only in these stores (all).")
    List<String> stores = new ArrayList<>();

    @Option(names = "--workflow", paramLabel = "WORKFLOW", description = "Only for these workflows (all).")
    List<String> workflows = new ArrayList<>();

    @Option(names = "--payloads", description = "Also show inputs, results and signals.")
    boolean payloads;

    static Role role(String typed) {
        return Spelling.choose("role", typed, Role.class);
    }

    /** Checks what was typed, before anything is made. */
    Grant grant(String holder, String role) {
        return new Grant(holder, role(role), names(stores), names(workflows), payloads);
    }

    /** Warns of names that this node does not know, which may be slips or may be yet to come. */
    static Grant give(Call call, Grant typed) {
        Grant grant = call.operations().grants(call.caller()).add(typed);
        warn(
                call,
                "store",
                grant.stores(),
                call.farm().stores().stream().map(Farm.Store::name).toList());
        warn(call, "workflow", grant.workflows(), call.versions().workflows());
        return grant;
    }

    private static void warn(Call call, String what, List<String> names, List<String> known) {
        call.out()
                .warn(names.stream()
                        .filter(name -> !known.contains(name))
                        .map(name -> Spelling.unknown(what, name, known))
                        .toList());
    }

    private static List<String> names(List<String> typed) {
        List<String> names = typed.stream()
                .flatMap(value -> Stream.of(value.split(",", -1)))
                .map(String::strip)
                .toList();
        if (names.contains("")) {
            throw WorkflowCommand.invalid("--store and --workflow each need a name. Leave them out to mean all.");
        }
        return names;
    }
}
