package io.rouse.benchmarks;

import static io.rouse.benchmarks.Load.CLIENTS;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** W1 to W4. Each gives its figures only if the engine did all of the work, and did it once. */
public final class Workloads {
    public static final List<String> NAMES = List.of("w1", "w2", "w3", "w4");

    private static final int TIMERS = 1000;
    private static final Duration TIMER_GAP = Duration.ofMillis(10);
    private static final int COMMANDS_ALONE = 500;

    private final Engine engine;
    private final int size;
    private final Duration warmUp;
    private long completed;

    /** The size is how many instances a round has: as many as keep the engine busy for a few seconds. */
    public Workloads(Engine engine, int size, Duration warmUp) {
        this.engine = engine;
        this.size = size;
        this.warmUp = warmUp;
    }

    public List<Figure> run(String name) {
        List<Figure> figures = switch (name) {
            case "w1" -> List.of(threeSteps("W1 three-step workflows a second", engine::startThreeSteps));
            case "w2" -> wake();
            case "w3" -> lateness();
            case "w4" -> commands();
            default -> throw new IllegalArgumentException("There is no workload " + name);
        };
        engine.checkCompleted(completed);
        Load.check(Steps.early() == 0, Steps.early() + " timers fired early");
        return figures;
    }

    /** W1, with another way to start each instance. */
    public Figure threeSteps(String measure, Consumer<String> start) {
        Runnable round = () -> threeStepRound(start);
        repeat(round, warmUp);
        return Load.rounds(measure, () -> size / Load.seconds(round));
    }

    /** W1 without a pause, with a figure for each tenth of the time. */
    public List<Figure> steady(Duration time) {
        Runnable round = () -> threeStepRound(engine::startThreeSteps);
        repeat(round, warmUp);
        List<Figure> figures = new ArrayList<>();
        for (int tenth = 1; tenth <= 10; tenth++) {
            long before = completed;
            double seconds = Load.seconds(() -> repeat(round, time.dividedBy(10)));
            figures.add(Figure.of("W1 in tenth " + tenth + " of the time, a second", (completed - before) / seconds));
        }
        return figures;
    }

    private void threeStepRound(Consumer<String> start) {
        finish(size, 3, () -> Load.calls(size, CLIENTS, index -> start.accept(Load.newId())));
    }

    private static void repeat(Runnable round, Duration time) {
        for (Instant end = Instant.now().plus(time); Instant.now().isBefore(end); ) {
            round.run();
        }
    }

    private List<Figure> wake() {
        double loading = Load.seconds(() -> finish(size, 1, () -> sleepers(size, () -> soon(Duration.ofMillis(500)))));
        Duration lead = Duration.ofMillis((long) (loading * 1000) + 500);
        repeat(() -> wakeRound(lead), warmUp.dividedBy(2));
        return List.of(Load.rounds("W2 instances woken a second", () -> wakeRound(lead)));
    }

    private double wakeRound(Duration lead) {
        Instant due = soon(lead);
        AtomicBoolean inTime = new AtomicBoolean();
        finish(size, 1, () -> {
            sleepers(size, () -> due);
            engine.analyze();
            inTime.set(Instant.now().plusMillis(200).isBefore(due));
        });
        // A round whose loading ran into the due time says nothing.
        return inTime.get()
                ? size * 1e3 / Duration.between(due, Instant.now()).toMillis()
                : wakeRound(lead.multipliedBy(2));
    }

    private List<Figure> lateness() {
        int unmeasured = (int) warmUp.dividedBy(TIMER_GAP);
        List<Double> late = timers(unmeasured + Load.ROUNDS * TIMERS);
        List<List<Double>> rounds = IntStream.range(0, Load.ROUNDS)
                .mapToObj(round -> late.subList(late.size() - (round + 1) * TIMERS, late.size() - round * TIMERS))
                .toList();
        return List.of(
                percentile("W3 timer lateness, median, ms", rounds, 50),
                percentile("W3 timer lateness, p99, ms", rounds, 99));
    }

    private static Figure percentile(String measure, List<List<Double>> rounds, int percent) {
        return new Figure(
                measure,
                rounds.stream().map(round -> Figure.percentile(round, percent)).toList());
    }

    /** Sets timers 10 ms apart, each two seconds ahead, and returns how late each was. */
    public List<Double> timers(int count) {
        Instant first = soon(Duration.ofSeconds(2));
        return Steps.latenessDuring(() -> finish(
                count,
                1,
                () -> Load.calls(count, CLIENTS, index -> {
                    Instant due = first.plus(TIMER_GAP.multipliedBy(index));
                    Load.sleepUntil(due.minusSeconds(2));
                    engine.startSleeper(Load.newId(), due);
                })));
    }

    private List<Figure> commands() {
        repeat(this::commandRound, warmUp);
        Figure rate = Load.rounds("W4 commands a second", this::commandRound);
        List<Double> alone = dormant(COMMANDS_ALONE).stream()
                .map(sleeper -> 1e3 * Load.seconds(() -> engine.control(sleeper)))
                .toList();
        Load.check(engine.unfinished() == 0, "Some commands had no effect");
        return List.of(rate, Figure.of("W4 one command alone, median, ms", Figure.percentile(alone, 50)));
    }

    private double commandRound() {
        List<String> sleepers = dormant(size);
        double seconds = Load.seconds(() -> Load.calls(size, CLIENTS, index -> engine.control(sleepers.get(index))));
        Load.check(engine.unfinished() == 0, "Some commands had no effect");
        return size / seconds;
    }

    private List<String> dormant(int count) {
        List<String> sleepers = sleepers(count, () -> soon(Duration.ofDays(1)));
        Load.until("the sleepers are stored", () -> engine.unfinished() == count);
        engine.analyze();
        return sleepers;
    }

    private List<String> sleepers(int count, Supplier<Instant> due) {
        String[] names = new String[count];
        Load.calls(count, CLIENTS, index -> names[index] = engine.startSleeper(Load.newId(), due.get()));
        return List.of(names);
    }

    /** Starts instances, and returns when their steps have run and the store shows them finished. */
    private void finish(int instances, int stepsEach, Runnable start) {
        long expected = Steps.count() + (long) instances * stepsEach;
        start.run();
        Load.until("all steps have run", () -> Steps.count() >= expected);
        Load.until("all instances have finished", () -> engine.unfinished() == 0);
        Load.check(Steps.count() == expected, (Steps.count() - expected) + " steps ran twice");
        completed += instances;
    }

    private static Instant soon(Duration lead) {
        return Instant.now().plus(lead).truncatedTo(ChronoUnit.MILLIS);
    }
}
