package io.rouse.benchmarks.rouse;

import io.rouse.api.Status;
import io.rouse.api.WorkflowClient;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Operations;
import io.rouse.benchmarks.Errands;
import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Load;
import io.rouse.benchmarks.Steps;
import io.rouse.benchmarks.Workloads;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.karaf.shell.api.action.Action;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

@Service
@Command(scope = "benchmark", name = "run", description = "Runs one workload inside this node and prints its figures.")
@SuppressWarnings("NullAway.Init") // The shell sets the fields.
public final class RunCommand implements Action {
    private static final Caller CALLER = new Caller("benchmark", "client");

    @Reference
    private WorkflowClient client;

    @Reference
    private Operations operations;

    @Reference
    private BundleContext context;

    @Option(name = "--size", description = "Instances in a round.")
    private int size;

    @Option(name = "--warm-up", description = "Seconds.")
    private int warmUp;

    @Option(name = "--port", description = "For http.")
    private int port;

    @Option(name = "--token", description = "For http.")
    private String token;

    @Argument(required = true, name = "workload")
    private String workload;

    @Override
    public @Nullable Object execute() {
        figures().forEach(figure -> System.out.println(figure.line()));
        return null;
    }

    private List<Figure> figures() {
        Instances instances = operations.instances(CALLER);
        Workloads workloads =
                new Workloads(new RouseEngine(client, Workflows.THREE_STEPS), size, Duration.ofSeconds(warmUp));
        Crowd crowd = new Crowd(client, instances, operations.jobs(CALLER));
        return switch (workload) {
            case "shapes" -> new Features(door(), context).shapes();
            case "growth" -> new Features(door(), context).growth();
            case "http" -> List.of(workloads.threeSteps("W1 over HTTP, a second", new HttpStarts(port, token)));
            case "steady" -> workloads.steady(Duration.ofMinutes(20));
            case "fill" -> crowd.fill(size);
            case "lists" -> crowd.lists();
            case "bulk" -> crowd.bulk(workloads);
            case "features" -> features();
            case "starts" -> starts();
            default -> workloads.run(workload);
        };
    }

    private JavaDoor door() {
        return new JavaDoor(client, operations, CALLER);
    }

    /** It leaves the sleepers that the other doors need too. */
    private List<Figure> features() {
        Instant due = Instant.now().plus(Duration.ofDays(30));
        long asleep = client.count(Workflows.DORMANT, Status.WAITING)
                + Errands.SIZES.stream().mapToInt(Integer::intValue).sum();
        Errands.SIZES.forEach(count -> Load.calls(
                count, Load.CLIENTS, index -> client.start(Workflows.DORMANT, Errands.prefix(count) + index, due)));
        Load.until("the sleepers sleep", () -> client.count(Workflows.DORMANT, Status.WAITING) == asleep);
        return new Errands("Java", door()).all();
    }

    /** One node's part of W1 in a farm. It does not wait for the instances, since any node may run them. */
    private List<Figure> starts() {
        String node = ProcessHandle.current().pid() + "-";
        Load.calls(size, Load.CLIENTS, index -> client.start(Workflows.THREE_STEPS, node + Load.newId(), null));
        return List.of(Figure.of("Steps that this node has run", (double) Steps.count()));
    }
}
