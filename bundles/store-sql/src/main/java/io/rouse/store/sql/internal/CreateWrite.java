package io.rouse.store.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.instance.Instance;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.Snapshot;
import io.rouse.spi.store.InstanceWriter.Created;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Stores a new instance with all that belongs to it. */
final class CreateWrite implements Write<Created> {
    private static final Part INSTANCES = Part.input(
            "_create",
            "pos int, run uuid, id text, workflow int, holder uuid, fence long, signals long, parent uuid,"
                    + " attached flag, created long, updated long, misdated flag, input bytes, result bytes, "
                    + Fragments.STATE);

    // By the verdicts below, of which the first is the only one that stores anything.
    private static final List<Created> ANSWERS =
            List.of(Created.CREATED, Created.CREATED, Created.EXISTS, Created.FENCED);
    private static final Part VERDICTS =
            Part.query("_creating", """
            select w.pos, coalesce(
              (select case when i.run = w.run then 1 else 2 end from rouse_instance i where i.id = w.id),
              case when %s then 0 else 3 end) as verdict
            from _create w""".formatted(Fragments.MAY_WRITE), INSTANCES, Fragments.LEASED);
    private static final String STORED = Fragments.ofWrites("select pos from _creating where verdict = 0");
    private static final Part INSERT = insert("rouse_instance", INSTANCES);
    private static final Part EXCEPTIONS =
            Part.result(2, "select pos, cast(verdict as bigint) from _creating where verdict > 0", VERDICTS);

    private static final Journal JOURNAL = Journal.named("_first_entry", STORED, VERDICTS);
    private static final Part SIGNALS = Part.input(
            "_first_signal",
            "pos int, run uuid, number long, at long, name text, key text, payload bytes, answer bytes");
    private static final Part INSERT_SIGNALS = insert("rouse_signal", SIGNALS);
    private static final Part ATTRIBUTES = Part.input("_first_attribute", "pos int, run uuid, name text, value text");
    private static final Part INSERT_ATTRIBUTES = insert("rouse_attribute", ATTRIBUTES);

    private final Snapshot snapshot;
    private final Events events;
    private int verdict;

    CreateWrite(Snapshot snapshot, Events events) {
        this.snapshot = snapshot;
        this.events = events;
    }

    private static Part insert(String table, Part input) {
        String columns = input.columns().keySet().stream().skip(1).collect(Collectors.joining(", "));
        return Part.change(
                input.name() + "_insert",
                "insert into %1$s (%2$s) select %2$s from %3$s w where %4$s"
                        .formatted(table, columns, input.name(), STORED),
                input,
                VERDICTS);
    }

    @Override
    public Object key() {
        return snapshot.instance().id();
    }

    @Override
    public long bytes() {
        byte[] result = snapshot.result();
        long bytes = snapshot.input().length + Journal.bytes(snapshot.journal()) + (result == null ? 0 : result.length);
        for (Message signal : snapshot.signals()) {
            bytes += signal.payload().length;
        }
        return bytes;
    }

    @Override
    public int stage() {
        return Effect.ADDING;
    }

    @Override
    public void addTo(Batch batch, int position, Session session) throws SQLException {
        verdict = 0;
        Instance instance = snapshot.instance();
        Instance.Parent parent = instance.parent();
        long created = instance.created().toEpochMilli();
        batch.add(
                INSTANCES,
                Fragments.withState(
                        instance.state(),
                        position,
                        instance.run(),
                        instance.id(),
                        Fragments.workflowId(session, instance.workflow()),
                        instance.holder(),
                        instance.fence(),
                        instance.signals(),
                        parent == null ? null : parent.run(),
                        parent != null && parent.attached(),
                        created,
                        instance.updated().toEpochMilli(),
                        !KeyTimes.agree(instance.run(), created),
                        snapshot.input(),
                        snapshot.result()));
        batch.use(INSERT);
        batch.use(EXCEPTIONS);
        Fragments.writeFor(instance.holder(), batch);
        addContent(batch, position, instance.run());
    }

    private void addContent(Batch batch, int position, UUID run) {
        for (Entry entry : snapshot.journal()) {
            JOURNAL.add(batch, position, run, entry);
        }
        for (Message signal : snapshot.signals()) {
            long at = signal.at().toEpochMilli();
            batch.add(
                    SIGNALS,
                    position,
                    run,
                    signal.number(),
                    at,
                    signal.name(),
                    signal.key(),
                    signal.payload(),
                    signal.answer());
            batch.use(INSERT_SIGNALS);
        }
        snapshot.attributes().forEach((name, value) -> {
            batch.add(ATTRIBUTES, position, run, name, value);
            batch.use(INSERT_ATTRIBUTES);
        });
    }

    @Override
    public void read(Row row) throws SQLException {
        verdict = (int) row.number();
    }

    @Override
    public Created committed() {
        Instance instance = snapshot.instance();
        Created answer = ANSWERS.get(verdict);
        if (answer == Created.CREATED && instance.holder() == null) {
            events.left(instance.workflow(), instance.state());
        }
        return answer;
    }
}
