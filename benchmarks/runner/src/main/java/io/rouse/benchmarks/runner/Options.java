package io.rouse.benchmarks.runner;

import io.rouse.itests.support.KarafNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The command line. */
record Options(List<String> engines, List<String> workloads, int warmUp, int crowd, boolean slowDisk, String java) {
    static final String USAGE = """
            Usage: benchmarks/run [--OPTION=VALUE]...
              --engines    of rouse, rouse-sqlite, db-scheduler, dbos, flowable (all)
                           or platform alone: discovery, hot deployment and idle cost, in place of the workloads
              --workloads  in order, of w1, w2, w3, w4 (these four) and, on Rouse alone:
                           shapes  one client, many types, large payloads, slow and failing steps
                           growth  long histories and wide fan-outs
                           steady  W1 for twenty minutes
                           http    W1 over HTTP
                           worker  W1 in a worker, and a cold worker's start
                           features  each feature, small and large, through Java, HTTP, the shell and a worker
                           fill    adds --crowd sleepers and as many finished instances, for those that follow
                           vacuum  does at once what autovacuum would do after fill
                           lists   show and list, after fill
                           pages   the console's pages, after fill
                           bulk    suspends 100,000 by filter, after fill
                           farm    takeovers, signals, commands, spread and W1 among three nodes on PostgreSQL
              --warm-up    seconds before W1, W3 and W4 are timed; W2 gets half as long (20)
              --crowd      for fill (1000000)
              --slow-disk  true adds 1 ms to each of PostgreSQL's flushes
              --java       more options for Rouse's JVM, such as -Xmx256m""";

    static Options parse(String... arguments) {
        Map<String, String> values = new HashMap<>(Map.of(
                "--engines", "rouse,rouse-sqlite,db-scheduler,dbos,flowable",
                "--workloads", "w1,w2,w3,w4",
                "--warm-up", "20",
                "--crowd", "1000000",
                "--slow-disk", "false",
                "--java", ""));
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || values.replace(parts[0], parts[1]) == null) {
                throw new IllegalArgumentException(USAGE);
            }
        }
        UnaryOperator<String> value = name -> Objects.requireNonNull(values.get(name));
        return new Options(
                List.of(value.apply("--engines").split(",", -1)),
                List.of(value.apply("--workloads").split(",", -1)),
                Integer.parseInt(value.apply("--warm-up")),
                Integer.parseInt(value.apply("--crowd")),
                Boolean.parseBoolean(value.apply("--slow-disk")),
                value.apply("--java"));
    }

    KarafNode node() {
        return KarafNode.asShipped().javaOption(java);
    }
}
