package io.rouse.shell.internal.command;

import io.rouse.api.operator.Farm;
import io.rouse.shell.internal.output.Table;
import picocli.CommandLine.Command;

@Command(name = "nodes", description = "Lists the nodes that have a lease in each store.", footer = "  workflow:nodes")
final class NodesCommand extends WorkflowCommand {
    private static final Table<Farm.Node> TABLE = new Table<Farm.Node>()
            .column("id", Farm.Node::id)
            .prose("name", node -> node.name() + (node.self() ? " (this one)" : ""))
            .column("store", Farm.Node::store)
            .column("state", Farm.Node::state)
            .column("held", Farm.Node::held)
            .extra("joined", node -> Views.ago(node.joined()));

    @Override
    void run(Call call) {
        call.print(call.farm().nodes(), TABLE, "No node has a lease.");
    }
}
