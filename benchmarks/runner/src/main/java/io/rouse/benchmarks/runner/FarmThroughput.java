package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Load;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Together;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** W1 on several nodes that have the workloads' bundle. It ends with all but the first of them stopped. */
final class FarmThroughput {
    private static final int SIZE = 30_000;
    private static final int STEPS = 3;

    private final List<KarafNode> nodes;

    FarmThroughput(List<KarafNode> nodes) {
        this.nodes = new ArrayList<>(nodes);
    }

    void measure(Duration warmUp, Consumer<Figure> figures) {
        for (Instant warm = Instant.now().plus(warmUp); Instant.now().isBefore(warm); ) {
            rate();
        }
        figures.accept(Load.rounds("Farm: the busiest node's share of a backlog, percent", this::largestShare));
        while (true) {
            figures.accept(Load.rounds("Farm: W1 a second, nodes: " + nodes.size(), this::rate));
            if (nodes.size() == 1) {
                return;
            }
            nodes.remove(nodes.size() - 1).stop();
        }
    }

    private double rate() {
        List<Double> before = steps();
        double seconds = Load.seconds(() -> {
            start();
            awaitTheEnd();
        });
        stepsSince(before);
        return SIZE / seconds;
    }

    private double largestShare() {
        List<Double> before = steps();
        onEach("workflow:drain");
        start();
        onEach("workflow:drain --undo");
        awaitTheEnd();
        return 100 * Collections.max(stepsSince(before)) / (SIZE * STEPS);
    }

    private void start() {
        onEach("benchmark:run --size " + SIZE / nodes.size() + " starts");
    }

    private void awaitTheEnd() {
        Load.until(
                "all instances have finished",
                () -> nodes.get(0)
                        .ok("workflow:list --count --status unfinished")
                        .equals("0"));
    }

    private List<Double> stepsSince(List<Double> before) {
        List<Double> now = steps();
        List<Double> each = IntStream.range(0, now.size())
                .mapToObj(node -> now.get(node) - before.get(node))
                .toList();
        Load.check(each.stream().mapToInt(Double::intValue).sum() == SIZE * STEPS, "The nodes ran " + each + " steps");
        return each;
    }

    private List<Double> steps() {
        return nodes.stream()
                .map(node -> Figure.parse(node.ok("benchmark:run --size 0 starts"))
                        .get(0)
                        .median())
                .toList();
    }

    private void onEach(String command) {
        Together.run(nodes.size(), node -> nodes.get(node).ok(command));
    }
}
