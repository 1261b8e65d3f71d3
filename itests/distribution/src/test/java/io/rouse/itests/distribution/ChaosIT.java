package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.embedded.Rouse;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Postgres;
import io.rouse.itests.support.Programs;
import io.rouse.itests.support.Together;
import io.rouse.itests.support.Unchecked;
import io.rouse.itests.support.ledger.Books;
import io.rouse.itests.support.ledger.Customers;
import io.rouse.itests.support.ledger.FileWorld;
import io.rouse.itests.support.ledger.KarafFarm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Faults strike real nodes under a mixed load, until there have been {@code chaos.faults} of them and
 * {@code chaos.instances} starts. The seed fixes the load and each victim's faults, but not how they interleave.
 */
@Timeout(value = 1, unit = TimeUnit.HOURS)
class ChaosIT {
    private static final long SEED = Long.getLong("chaos.seed", 1);
    private static final int FAULTS = Integer.getInteger("chaos.faults", 10);
    private static final int INSTANCES = Integer.getInteger("chaos.instances", 600);
    private static final List<String> BUNDLES = List.of(
            KarafFarm.BUNDLE,
            "io.rouse.core",
            "io.rouse.host",
            "io.rouse.database",
            "io.rouse.store.sql",
            "io.rouse.control.sql",
            "io.rouse.transport.local",
            "io.rouse.discovery.config");

    /** It returns when the victim is on its feet again. */
    private record Fault(String name, Consumer<SplittableRandom> strike) {}

    @TempDir
    Path folder;

    private final Queue<String> struck = new ConcurrentLinkedQueue<>();

    @Test
    void onPostgres() {
        Books books = new Books(folder);
        try (Postgres server = Postgres.launch()) {
            String url = server.newDatabase();
            try (KarafFarm farm = new KarafFarm(3, url, folder, KarafNode::unpack)) {
                farm.start();
                List<List<Fault>> victims = new ArrayList<>();
                for (int index = 0; index < 3; index++) {
                    List<Fault> faults = Arrays.asList(
                            kill(farm, index),
                            freeze(farm.node(index)),
                            restartBundle(farm.node(index)),
                            restartBundle(farm.node(index)));
                    Collections.rotate(faults, -index);
                    victims.add(faults);
                }
                victims.add(List.of(crash(server)));
                run(farm, victims, FAULTS, 2, books, url);
            }
        }
    }

    @Test
    void onSqlite() {
        Books books = new Books(folder);
        String url = "jdbc:sqlite:" + folder.resolve("store.db");
        try (KarafFarm farm = new KarafFarm(2, url, folder, KarafNode::unpack)) {
            farm.start();
            // One at a time, or both would spend the whole run booting.
            run(farm, List.of(List.of(kill(farm, 0), kill(farm, 1))), Math.max(2, FAULTS / 4), 4, books, url);
        }
    }

    @Test
    void onAFullDiskCallsFailNothingIsLostAndWorkGoesOnWhenThereIsRoom() {
        Books books = new Books(folder);
        String url = "jdbc:sqlite:" + folder.resolve("store.db");
        try (KarafFarm farm = new KarafFarm(1, url, folder, KarafNode::unpack)) {
            farm.start();
            try (Customers customers = new Customers(farm.tellers(), SEED, 50)) {
                customers.awaitMore(20);
                limitFileSize(farm.node(0), "1000000");
                await().atMost(Books.PATIENCE).until(() -> !customers.errors().isEmpty());
                limitFileSize(farm.node(0), "unlimited");
                customers.awaitMore(40);

                assertPromisesKept(books, customers, url);
                assertThat(customers.errors()).anyMatch(error -> error.matches("UNAVAILABLE .*default.*(disk|I/O).*"));
            }
        }
    }

    /** About every {@code spacing} seconds a fault is over. That paces the load, so that both end together. */
    private void run(KarafFarm farm, List<List<Fault>> victims, int faults, double spacing, Books books, String url) {
        int instances = (int) ((long) INSTANCES * faults / FAULTS);
        long began = FileWorld.millis();
        try (Customers customers = new Customers(farm.tellers(), SEED, instances / (faults * spacing))) {
            customers.awaitMore(20);
            Together.run(victims.size(), victim -> {
                SplittableRandom random = new SplittableRandom(SEED * 31 + victim);
                List<Fault> its = victims.get(victim);
                for (int round = 0; !isOver(customers, faults, instances); round++) {
                    pause(random.nextInt(1000));
                    // The first round has one of each kind, so that a short run does too.
                    Fault fault = its.get(round == 0 ? 0 : random.nextInt(its.size()));
                    struck.add(fault.name());
                    fault.strike().accept(random);
                }
                // Or the healthy nodes would catch up at full speed, and starve one that is still booting.
                customers.startNoMore();
            });
            long seconds = (FileWorld.millis() - began) / 1000;
            assertPromisesKept(books, customers, url);
            System.out.printf(
                    "Seed %d: %s in %d s; %d instances; %d steps, %d of them repeats%n",
                    SEED,
                    struck.stream().collect(Collectors.groupingBy(name -> name, Collectors.counting())),
                    seconds,
                    customers.started(),
                    books.lines().size(),
                    books.repeats().size());
            assertThat(customers.errors()).noneMatch(error -> error.matches(".*(locked|busy).*"));
        }
    }

    private boolean isOver(Customers customers, int faults, int instances) {
        return customers.hasStopped() || (struck.size() >= faults && customers.started() >= instances);
    }

    // The auditor joins last, so that the nodes alone have to get over the faults.
    private static void assertPromisesKept(Books books, Customers customers, String url) {
        try (Rouse auditor = Rouse.on(url).start()) {
            assertThat(books.check(customers, auditor.operations()))
                    .as("With -Dchaos.seed=%d", SEED)
                    .isEmpty();
        }
    }

    private static Fault kill(KarafFarm farm, int index) {
        return new Fault("kill -9", random -> {
            farm.node(index).kill();
            farm.start(index);
        });
    }

    /** For less or more than a lease. */
    private static Fault freeze(KarafNode node) {
        return new Fault("SIGSTOP", random -> {
            node.freeze();
            pause(random.nextInt(1500, 6000));
            node.thaw();
        });
    }

    private static Fault restartBundle(KarafNode node) {
        return new Fault(
                "bundle restart", random -> node.ok("bundle:restart " + BUNDLES.get(random.nextInt(BUNDLES.size()))));
    }

    private static Fault crash(Postgres server) {
        return new Fault("database crash", random -> {
            pause(random.nextInt(4000));
            server.crash();
            server.start();
            // Leases are revoked only after a whole period with no outage.
            pause(8000);
        });
    }

    private static void limitFileSize(KarafNode node, String bytes) {
        Programs.run("prlimit", "--pid=" + node.pid(), "--fsize=" + bytes + ":").checkedOutput();
    }

    private static void pause(long millis) {
        Unchecked.run(() -> Thread.sleep(millis));
    }
}
