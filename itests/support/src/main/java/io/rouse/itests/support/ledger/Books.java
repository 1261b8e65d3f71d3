package io.rouse.itests.support.ledger;

import static org.awaitility.Awaitility.await;

import io.rouse.api.Json;
import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Commands;
import io.rouse.api.operator.Filter;
import io.rouse.api.operator.HistoryEvent;
import io.rouse.api.operator.InstanceView;
import io.rouse.api.operator.Instances;
import io.rouse.api.operator.Instruction;
import io.rouse.api.operator.Operations;
import io.rouse.itests.support.Together;
import io.rouse.itests.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectMapper;

/** Reads what each {@link FileWorld} of a folder has noted, and holds a store to it. */
public final class Books {
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("farm.patience", 45));

    private static final Caller AUDITOR = new Caller("auditor", "client");
    private static final ObjectMapper JSON = new ObjectMapper();

    /** An execution, with where it ran. */
    public record Line(String instance, int node, Evidence.Execution execution) {}

    private final Path folder;

    /** Begins with empty books and an open gate. */
    public Books(Path folder) {
        this.folder = folder;
        Unchecked.run(() -> Files.writeString(folder.resolve(FileWorld.EXECUTIONS), ""));
        openGate();
    }

    public void shutGate() {
        Unchecked.run(() -> Files.writeString(folder.resolve(FileWorld.GATE), ""));
    }

    public void openGate() {
        Unchecked.run(() -> Files.deleteIfExists(folder.resolve(FileWorld.GATE)));
    }

    public List<Line> lines() {
        String text = Unchecked.get(() -> Files.readString(folder.resolve(FileWorld.EXECUTIONS)));
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(Books::parse)
                .toList();
    }

    public List<Line> lines(String instance, String step) {
        return lines().stream()
                .filter(line -> line.instance().equals(instance)
                        && line.execution().step().equals(step))
                .toList();
    }

    /** Waits until the step has begun this many times, and returns the last of them. */
    public Line awaitExecution(String instance, String step, int times) {
        return await().atMost(PATIENCE)
                .until(() -> lines(instance, step), lines -> lines.size() >= times)
                .get(times - 1);
    }

    /** The executions beyond the first of each step. */
    public List<Line> repeats() {
        Set<String> seen = new HashSet<>();
        return lines().stream()
                .filter(line ->
                        !seen.add(line.instance() + " " + line.execution().step()))
                .toList();
    }

    /** Ends the load, gives the work time to finish, and returns a sentence for each broken promise. */
    public List<String> check(Customers customers, Operations operations) {
        Map<String, Evidence> notes = customers.finish();
        Queue<String> broken = new ConcurrentLinkedQueue<>();
        try {
            await().atMost(PATIENCE)
                    .ignoreExceptionsInstanceOf(RouseException.class)
                    .until(() -> isQuiet(customers, operations));
        } catch (ConditionTimeoutException e) {
            broken.add("The work does not end: " + operations.doctor(AUDITOR).examine()
                    + operations.commands(AUDITOR).list(false, null, 5)
                    + operations.instances(AUDITOR).list(Filter.ALL.and("status", "unfinished"), null, 5));
        }
        Map<String, List<Evidence.Execution>> executions = lines().stream()
                .collect(Collectors.groupingBy(
                        Line::instance, Collectors.mapping(Line::execution, Collectors.toList())));
        List<String> ids = Stream.concat(notes.keySet().stream(), executions.keySet().stream())
                .distinct()
                .toList();
        Together.forEach(ids.size(), 4, index -> {
            String id = ids.get(index);
            Evidence noted = notes.getOrDefault(id, new Evidence(id, null, List.of(), List.of(), List.of(), null));
            List<HistoryEvent> history = history(operations, id);
            List<String> found = Invariants.check(new Evidence(
                    id,
                    noted.plan(),
                    executions.getOrDefault(id, List.of()),
                    noted.signals(),
                    noted.commands(),
                    stored(history)));
            if (!found.isEmpty()) {
                broken.add(found + " after " + noted.commands() + ", with the history "
                        + operations.json(history).text());
            }
        });
        return Stream.concat(
                        broken.stream().limit(5),
                        customers.wrongAnswers().stream().limit(5))
                .toList();
    }

    private static boolean isQuiet(Customers customers, Operations operations) {
        Instances instances = operations.instances(AUDITOR);
        Filter ledgers = Filter.ALL.and("workflow", LedgerWorkflow.NAME);
        Commands commands = operations.commands(AUDITOR);
        List<String> late =
                instances.list(ledgers.and("status", "suspended").and("reason", "user"), null, 100).items().stream()
                        .map(InstanceView::id)
                        .filter(customers.suspendsInDoubt()::contains)
                        .toList();
        if (!late.isEmpty()) {
            commands.send(Instruction.of(CommandKind.RESUME), late, null, PATIENCE);
        }
        return instances.count(ledgers.and("status", "unfinished"), null).total() == 0
                && commands.list(false, null, 1).items().isEmpty();
    }

    private static List<HistoryEvent> history(Operations operations, String id) {
        try {
            return operations.instances(AUDITOR).history(id, null);
        } catch (RouseException e) {
            if (e.kind() != RouseException.Kind.NOT_FOUND) {
                throw e;
            }
            return List.of();
        }
    }

    private static Evidence.@Nullable Stored stored(List<HistoryEvent> history) {
        if (history.isEmpty()) {
            return null;
        }
        InstanceView instance = Objects.requireNonNull(history.get(0).instance());
        List<Evidence.Result> results = history.stream()
                .filter(event -> event.event().equals("step"))
                .map(event -> new Evidence.Result(
                        event.name(),
                        read(event.data(), String.class),
                        event.at().toEpochMilli()))
                .toList();
        List<Evidence.Audited> trail = history.stream()
                .filter(event -> event.event().equals(HistoryEvent.COMMAND))
                .map(event -> new Evidence.Audited(event.number(), event.name()))
                .toList();
        List<Integer> result =
                instance.status() == Status.COMPLETED ? List.of(read(instance.result(), Integer[].class)) : null;
        return new Evidence.Stored(instance.status(), results, result, trail);
    }

    private static <T> T read(@Nullable Json json, Class<T> type) {
        return Unchecked.get(() -> JSON.readValue(Objects.requireNonNull(json).text(), type));
    }

    private static Line parse(String line) {
        String[] cells = line.split("\t", -1);
        List<String> saw = cells[5].isEmpty() ? List.of() : List.of(cells[5].split(",", -1));
        return new Line(
                cells[0],
                Integer.parseInt(cells[1]),
                new Evidence.Execution(cells[2], cells[3], cells[4], saw, Long.parseLong(cells[6])));
    }
}
