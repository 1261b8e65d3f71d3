package io.rouse.store.sql.internal;

import io.rouse.database.Part;
import io.rouse.database.Write;
import io.rouse.spi.control.Order;
import io.rouse.spi.instance.Entry;
import io.rouse.spi.store.Update;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** All that an update does beyond its own row and the end of its journal. */
final class Effects {
    private static final Duration KEYS_KEPT = Duration.ofDays(1);

    private static final Effect.Kind DELETE = Effect.Kind.of(
            Effect.REMOVING,
            "_delete",
            "run uuid",
            "{delete rouse_instance | i | _delete | {probe i.run | w.run}}",
            "{delete rouse_entry | e | _delete | {probe e.run | w.run}}",
            "{delete rouse_signal | s | _delete | {probe s.run | w.run}}",
            "{delete rouse_attribute | a | _delete | {probe a.run | w.run}}");
    private static final Effect.Kind RESTART = Effect.Kind.of(
            Effect.REMOVING,
            "_restart",
            "run uuid, input bytes",
            "update rouse_instance as i set input = w.input from _restart w where {probe i.run | w.run}",
            "{delete rouse_entry | e | _restart | {probe e.run | w.run}}",
            "{delete rouse_signal | s | _restart | {probe s.run | w.run} and s.taken < %s - %d}"
                    .formatted(Part.TIME, KEYS_KEPT.toMillis()));
    private static final Effect.Kind TAKE =
            Effect.Kind.of(Effect.REMOVING, "_take", "run uuid, number long, payload bytes", """
            update rouse_signal as s set taken = %s, payload = w.payload from _take w
            where {probe s.run | w.run} and s.number = w.number and s.taken is null""".formatted(Part.TIME));
    private static final Effect.Kind ANSWER =
            Effect.Kind.of(Effect.ADDING, "_answer", "run uuid, number long, answer bytes", """
            update rouse_signal as s set answer = w.answer from _answer w
            where {probe s.run | w.run} and s.number = w.number""");
    private static final Effect.Kind SET =
            Effect.Kind.of(Effect.ADDING, "_set", "run uuid, name text, value text", """
            insert into rouse_attribute (run, name, value) select run, name, value from _set where true
            on conflict (run, name) do update set value = excluded.value""");
    private static final Effect.Kind UNSET = Effect.Kind.of(
            Effect.ADDING,
            "_unset",
            "run uuid, name text",
            "{delete rouse_attribute | a | _unset | {probe a.run | w.run} and a.name = w.name}");
    private static final Journal NEW_JOURNAL = Journal.named("_restart_entry", "true");

    private Effects() {}

    static boolean clearsJournal(Update update) {
        return update.transition() instanceof Update.Delete
                || (update.transition() instanceof Update.Release release && release.restart() != null);
    }

    static List<Write<?>> of(Update update, Events events) {
        UUID run = update.seen().run();
        Update.Effects effects = update.effects();
        List<Write<?>> writes = new ArrayList<>();
        if (update.transition() instanceof Update.Delete) {
            writes.add(DELETE.with(run));
        } else {
            addRestart(update, writes);
            effects.answers().forEach((number, answer) -> writes.add(ANSWER.with(run, number, answer)));
            effects.attributes()
                    .forEach((name, value) ->
                            writes.add(value.isPresent() ? SET.with(run, name, value.get()) : UNSET.with(run, name)));
        }
        Order cascade = effects.cascade();
        if (cascade != null) {
            writes.add(new CascadeWrite(run, cascade, events));
        }
        effects.children().forEach(child -> writes.add(new CreateWrite(child, events)));
        effects.signals().forEach(outgoing -> writes.add(new SignalWrite(outgoing.run(), outgoing.signal(), events)));
        return writes;
    }

    private static void addRestart(Update update, List<Write<?>> writes) {
        Update.Restart restart = update.transition() instanceof Update.Release release ? release.restart() : null;
        if (restart == null) {
            return;
        }
        UUID run = update.seen().run();
        writes.add(RESTART.with(run, restart.input()));
        restart.taken().forEach(number -> writes.add(TAKE.with(run, number, new byte[0])));
        for (Entry entry : update.entries()) {
            writes.add(new Effect(
                    Effect.ADDING,
                    entry.data().length,
                    (batch, position) -> NEW_JOURNAL.add(batch, position, run, entry)));
        }
    }
}
