package io.rouse.benchmarks.runner;

import io.rouse.benchmarks.Figure;
import io.rouse.benchmarks.Load;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.PgBouncer;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Scratch;
import io.rouse.itests.support.ledger.Books;
import io.rouse.itests.support.ledger.FileWorld;
import io.rouse.itests.support.ledger.KarafFarm;
import io.rouse.itests.support.ledger.LedgerWorkflow;
import io.rouse.itests.support.ledger.Teller;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Three nodes with default settings: how soon work moves, and how soon one node's word reaches another. */
final class FarmWorkload {
    static final String NAME = "farm";

    private static final int NODES = 3;
    private static final int SAMPLES = 500;
    private static final int WARM_UP = 500;
    private static final int SPACING_MILLIS = 10;

    private final KarafFarm farm;
    private final Books books;

    private FarmWorkload(KarafFarm farm, Books books) {
        this.farm = farm;
        this.books = books;
    }

    /** The jar is the workloads' bundle. */
    static void measure(Postgres server, Options options, Path jar, Consumer<Figure> figures) {
        String url = server.newDatabase();
        try (Scratch scratch = new Scratch();
                KarafFarm farm = new KarafFarm(NODES, url, scratch.folder(), options::node)) {
            FarmWorkload workload = new FarmWorkload(farm, new Books(scratch.folder()));
            List<KarafNode> nodes =
                    IntStream.range(0, NODES).mapToObj(farm::node).toList();
            nodes.forEach(node -> node.deploy(jar));
            farm.start();
            workload.measureDelays(figures);
            nodes.forEach(node -> node.awaitSuccess("benchmark:run --help"));
            new FarmThroughput(nodes).measure(Duration.ofSeconds(2L * options.warmUp()), figures);
            try (PgBouncer pooler = PgBouncer.before(server)) {
                workload.measurePolling(url.replace(":" + server.port(), ":" + pooler.port()), figures);
            }
        }
    }

    /** Behind a pooler, a node hears no notification. */
    private void measurePolling(String pooledUrl, Consumer<Figure> figures) {
        farm.node(0).ok("workflow:drain");
        farm.node(1).env("ROUSE_STORE_URL", pooledUrl);
        farm.start(1);
        percentiles("a signal to its step on a node that only polls", signals()).forEach(figures);
    }

    private void measureDelays(Consumer<Figure> figures) {
        // Calls go to node 0, and only node 1 runs instances.
        Stream.of(0, 2).forEach(node -> farm.node(node).ok("workflow:drain"));
        percentiles("a signal to its step on another node", signals()).forEach(figures);
        percentiles("a command to an instance that another node holds", commands())
                .forEach(figures);
        Stream.of(0, 2).forEach(node -> farm.node(node).ok("workflow:drain --undo"));
        figures.accept(Load.rounds(
                "Farm: seconds from SIGSTOP until the work runs elsewhere",
                () -> takeover(KarafNode::freeze, node -> farm.node(node).thaw())));
        figures.accept(Load.rounds(
                "Farm: seconds from kill -9 until the work runs elsewhere",
                () -> takeover(KarafNode::kill, farm::start)));
    }

    private double takeover(Consumer<KarafNode> fault, IntConsumer repair) {
        String id = FileWorld.GATED + Load.newId();
        int holder = hold(id);
        // The fault falls anywhere between two renewals, and the node that was last repaired has settled.
        pause(4000 + ThreadLocalRandom.current().nextInt(1000));
        long struck = FileWorld.millis();
        fault.accept(farm.node(holder));
        long resumed =
                books.awaitExecution(id, LedgerWorkflow.CHARGE, 2).execution().began();
        Load.check(resumed > struck, "The work moved before the fault");
        books.openGate();
        repair.accept(holder);
        books.awaitExecution(id, LedgerWorkflow.WAKE, 1);
        return (resumed - struck) / 1e3;
    }

    private List<Double> signals() {
        List<String> ids = Stream.generate(Load::newId).limit(WARM_UP + SAMPLES).toList();
        Load.calls(
                ids.size(),
                Load.CLIENTS,
                index -> ask(Teller.start(ids.get(index), new LedgerWorkflow.Plan(0, 0, 1, false))));
        awaitCount("waiting", ids.size());
        Map<String, Long> sent = new HashMap<>();
        for (int index = 0; index < ids.size(); index++) {
            pause(ThreadLocalRandom.current().nextInt(2 * SPACING_MILLIS));
            if (index >= WARM_UP) {
                sent.put(ids.get(index), FileWorld.millis());
            }
            ask("signal " + ids.get(index) + " 0");
        }
        awaitCount("unfinished", 0);
        return books.lines().stream()
                .filter(line -> line.execution().step().equals("book0") && sent.containsKey(line.instance()))
                .map(line -> (double) (line.execution().began() - Objects.requireNonNull(sent.get(line.instance()))))
                .toList();
    }

    private List<Double> commands() {
        String id = FileWorld.GATED + Load.newId();
        hold(id);
        List<Double> millis = new ArrayList<>();
        for (int index = 0; index < WARM_UP + SAMPLES; index++) {
            String request = (index % 2 == 0 ? "suspend " : "resume ") + id;
            pause(ThreadLocalRandom.current().nextInt(SPACING_MILLIS));
            millis.add(1e3 * Load.seconds(() -> ask(request)));
        }
        books.openGate();
        return millis.subList(WARM_UP, millis.size());
    }

    /** Returns the node that is in the instance's first step, and stays there. */
    private int hold(String id) {
        books.shutGate();
        ask(Teller.start(id, new LedgerWorkflow.Plan(0, 0, 0, false)));
        return books.awaitExecution(id, LedgerWorkflow.CHARGE, 1).node();
    }

    private void awaitCount(String status, int count) {
        Load.until(
                count + " are " + status,
                () -> farm.node(0)
                        .ok("workflow:list --count --status " + status)
                        .equals(Integer.toString(count)));
    }

    private void ask(String request) {
        String answer = farm.teller(0).ask(request);
        Load.check(answer.equals(Teller.OK), answer);
    }

    private static List<Figure> percentiles(String what, List<Double> millis) {
        return Stream.of(50, 99)
                .map(percent ->
                        Figure.of("Farm: " + what + ", p" + percent + " in ms", Figure.percentile(millis, percent)))
                .toList();
    }

    private static void pause(int millis) {
        Load.sleepUntil(Instant.now().plusMillis(millis));
    }
}
