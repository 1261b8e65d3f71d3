package io.rouse.store.sql.internal;

import io.rouse.database.Batch;
import io.rouse.database.Database;
import io.rouse.database.Part;
import io.rouse.database.Row;
import io.rouse.database.Session;
import io.rouse.database.Write;
import io.rouse.spi.instance.Message;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.InstanceWriter.Sent;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Appends a signal. All the signals of a batch to one instance make one new version of its row. A key that another node
 * commits meanwhile is not seen here, but then breaks the unique index, and the next try sees it.
 */
final class SignalWrite implements Write<Sent> {
    // Each names its instance by id or by run.
    private static final Part SIGNALS =
            Part.input("_signal", "pos int, id text, run uuid, name text, key text, payload bytes");
    private static final Part ADDRESSED = Part.query("_addressed", """
            select w.pos, w.run, w.name, w.key, w.payload,
              coalesce(w.id, (select i.id from rouse_instance i where i.run = w.run)) as id
            from _signal w""", SIGNALS);

    // By the verdicts below.
    private static final List<Sent.Result> ANSWERS =
            List.of(Sent.Result.ACCEPTED, Sent.Result.REPEATED, Sent.Result.FINISHED);
    private static final Part VERDICTS = Part.locking("_signaling", """
            select w.pos, w.name, w.key, w.payload, i.run, i.workflow, i.signals,
              case when i.holder is not null or i.status > 1 then null when i.due < %1$s then i.due else %1$s end as due,
              coalesce(
                (select 1 from rouse_signal s where cast(s.run as text) || s.key = cast(i.run as text) || w.key),
                case when i.status < 4 then 0 else 2 end) as verdict
            from {lock _addressed | id} where w.run is null or w.run = i.run
            """.formatted(Part.TIME), ADDRESSED, Part.NOW);
    private static final Part INSERT = Part.change("_signal_insert", """
            insert into rouse_signal (run, number, at, name, key, payload)
            select run, signals + row_number() over (partition by run order by pos), %s, name, key, payload
            from _signaling where verdict = 0""".formatted(Part.TIME), VERDICTS);
    private static final Part WAKE =
            Part.change("_signaled", """
            update rouse_instance as i set signals = w.signals, %1$s,
              updated = case when i.holder is null and (i.status = 1 or i.due is null or i.due > %2$s)
                then %2$s else i.updated end
            from (select run, max(signals) + count(*) as signals from _signaling where verdict = 0 group by run) w
            where {probe i.run | w.run}""".formatted(Fragments.wokenIf("i.holder is null", "i"), Part.TIME), VERDICTS);
    private static final Part RESULTS =
            Part.result(5, "select pos, cast(verdict as bigint), run, workflow, due from _signaling", VERDICTS);

    private static final Sent MISSING = new Sent(Sent.Result.MISSING, null);

    private final Object recipient;
    private final Message.Draft signal;
    private final Events events;
    private Sent sent = MISSING;
    private @Nullable WorkflowKey workflow;
    private @Nullable Instant due;

    /** The recipient is an id or a run key. */
    SignalWrite(Object recipient, Message.Draft signal, Events events) {
        this.recipient = recipient;
        this.signal = signal;
        this.events = events;
    }

    @Override
    public Object key() {
        return recipient;
    }

    @Override
    public Object mergeKey() {
        return signal.key();
    }

    @Override
    public long bytes() {
        return signal.payload().length;
    }

    @Override
    public int stage() {
        return Effect.SIGNALING;
    }

    @Override
    public void addTo(Batch batch, int position, Session session) {
        sent = MISSING;
        boolean byRun = recipient instanceof UUID;
        batch.add(
                SIGNALS,
                position,
                byRun ? null : recipient,
                byRun ? recipient : null,
                signal.name(),
                signal.key(),
                signal.payload());
        batch.use(INSERT);
        batch.use(WAKE);
        batch.use(RESULTS);
    }

    @Override
    public void read(Row row) throws SQLException {
        sent = new Sent(ANSWERS.get((int) row.number()), row.uuid());
        workflow = row.workflow();
        due = row.timeOrNull();
    }

    @Override
    public Sent committed() {
        if (sent.result() == Sent.Result.ACCEPTED) {
            if (workflow != null && due != null) {
                events.runnable(workflow, due);
            } else {
                // Its holder may be another node, which keeps it loaded while it waits.
                events.hint(Database.Topic.INSTANCES);
            }
        }
        return sent;
    }
}
