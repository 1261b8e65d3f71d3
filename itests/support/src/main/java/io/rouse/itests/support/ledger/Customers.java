package io.rouse.itests.support.ledger;

import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.Together;
import io.rouse.itests.support.Unchecked;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A steady, seeded mix of starts, signals and commands. Each call is repeated until some node acknowledges it. */
public final class Customers implements AutoCloseable {
    private static final int MOST_WRONG_ANSWERS = 200;
    private static final AtomicInteger CROWDS = new AtomicInteger();

    private final String prefix = "c" + CROWDS.incrementAndGet() + "-";
    private final List<Teller> tellers;
    private final long seed;
    private final double perSecond;
    private final AtomicInteger next = new AtomicInteger();
    private final Map<String, Evidence> notes = new ConcurrentHashMap<>();
    private final Set<String> errors = ConcurrentHashMap.newKeySet();
    private final Queue<String> wrongAnswers = new ConcurrentLinkedQueue<>();
    private final Set<String> suspendsInDoubt = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Void> running;
    private final AtomicLong began = new AtomicLong(FileWorld.millis());
    private volatile boolean resting;
    private volatile boolean ending;
    private volatile boolean closed;

    /** Begins at once. After a hold-up it catches up with the rate of starts. */
    public Customers(List<Teller> tellers, long seed, double perSecond) {
        this.tellers = tellers;
        this.seed = seed;
        this.perSecond = perSecond;
        // Enough that those who wait for a frozen node do not stop the load.
        running = Together.start((int) Math.max(48, 1.5 * perSecond), this::visitUntilTheEnd);
    }

    /** How many starts have been acknowledged. */
    public int started() {
        return notes.size();
    }

    public void awaitMore(int starts) {
        int goal = started() + starts;
        await().atMost(Books.PATIENCE).until(() -> started() >= goal || hasStopped());
    }

    /** Starts none meanwhile, and does not catch up afterwards. */
    public void restDuring(Runnable task) {
        long from = FileWorld.millis();
        resting = true;
        try {
            task.run();
        } finally {
            began.addAndGet(FileWorld.millis() - from);
            resting = false;
        }
    }

    /** Also true once many calls have had wrong answers. */
    public boolean hasStopped() {
        return ending;
    }

    /** What callers were told when a call failed and had to be repeated. */
    public Set<String> errors() {
        return Set.copyOf(errors);
    }

    /** The failed calls that no fault explains. */
    List<String> wrongAnswers() {
        return List.copyOf(wrongAnswers);
    }

    public void startNoMore() {
        ending = true;
    }

    /** Starts no more, sees the others through, and returns what was acknowledged for each. */
    Map<String, Evidence> finish() {
        startNoMore();
        await().atMost(Books.PATIENCE).untilAsserted(() -> {
            if (!running.isDone()) {
                throw new AssertionError("Some calls are never acknowledged: " + errors);
            }
        });
        running.join();
        return notes;
    }

    /** A suspend that failed may still have been accepted, even after the resume that followed its repetition. */
    Set<String> suspendsInDoubt() {
        return suspendsInDoubt;
    }

    @Override
    public void close() {
        ending = true;
        closed = true;
    }

    private void visitUntilTheEnd(int home) {
        while (!ending) {
            int number = next.getAndIncrement();
            awaitTurn(number);
            if (!ending) {
                visit(home, prefix + number, new SplittableRandom(seed * 1_000_003 + number));
            }
        }
    }

    private void awaitTurn(int number) {
        while (!ending) {
            long wait = resting ? 200 : began.get() + (long) (number * 1000 / perSecond) - FileWorld.millis();
            if (wait <= 0) {
                return;
            }
            pause(wait);
        }
    }

    private void visit(int home, String id, SplittableRandom random) {
        int parallel = random.nextInt(50) == 0 ? 24 : random.nextInt(3);
        LedgerWorkflow.Plan plan =
                new LedgerWorkflow.Plan(parallel, random.nextInt(500), random.nextInt(3), random.nextInt(8) == 0);
        persist(home, Teller.start(id, plan));
        Evidence noted = new Evidence(id, plan, List.of(), new ArrayList<>(), new ArrayList<>(), null);
        notes.put(id, noted);
        if (random.nextInt(8) == 0) {
            command(home, noted, "suspend");
            pause(random.nextInt(200));
            command(home + 1, noted, "resume");
        }
        for (int signal = 0; signal < plan.signals(); signal++) {
            if (persist(home, "signal " + id + " " + signal)) {
                noted.signals().add(signal);
            }
        }
        if (random.nextInt(8) == 0) {
            pause(random.nextInt(200));
            command(home + 1, noted, random.nextBoolean() ? "cancel" : "terminate");
        }
    }

    private void command(int home, Evidence noted, String action) {
        long sent = System.currentTimeMillis();
        if (persist(home, action + " " + noted.id())) {
            noted.commands().add(new Evidence.Acknowledged(action, sent, System.currentTimeMillis()));
        }
    }

    /** False if it is refused, since the instance has finished. */
    private boolean persist(int home, String request) {
        for (int teller = home; !closed; teller++) {
            String answer = tellers.get(teller % tellers.size()).ask(request);
            if (answer.equals(Teller.OK) || answer.matches("CONFLICT .* has (ended|finished).*")) {
                return answer.equals(Teller.OK);
            }
            if (answer.matches("(UNAVAILABLE|TIMEOUT) .*")) {
                errors.add(answer);
            } else {
                wrongAnswers.add(request + ": " + answer);
                if (wrongAnswers.size() >= MOST_WRONG_ANSWERS) {
                    close();
                }
            }
            if (request.startsWith("suspend ")) {
                suspendsInDoubt.add(request.substring("suspend ".length()));
            }
            pause(50);
        }
        return false;
    }

    private static void pause(long millis) {
        Unchecked.run(() -> Thread.sleep(millis));
    }
}
