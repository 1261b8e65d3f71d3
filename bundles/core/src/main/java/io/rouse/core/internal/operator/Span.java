package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.api.operator.Page;
import io.rouse.core.internal.store.OpenStore;
import io.rouse.core.internal.store.StoreReport;
import io.rouse.core.internal.support.Errors;
import io.rouse.spi.instance.RunKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stores that one call reads, and a warning for each that it had to leave out. */
final class Span {
    private static final int LARGEST_PAGE = 100_000;

    private final List<OpenStore> stores;
    private final List<OpenStore> required;
    private final List<String> warnings = new ArrayList<>();

    /** A row of a list, and its place in the order of all stores' rows. */
    record Row<T>(UUID key, UUID store, T value) {}

    /** Reads one store's rows in descending order of key. */
    interface Source<T> {
        List<Row<T>> read(OpenStore store, @Nullable UUID before, int limit);
    }

    private Span(List<OpenStore> required) {
        this.required = required;
        stores = new ArrayList<>(required);
    }

    static Span of(List<OpenStore> stores) {
        return new Span(stores);
    }

    static Span all(OpenStore standard, List<StoreReport> reports) {
        return new Span(List.of(standard)).widened(reports);
    }

    static Span whatAnswers(List<StoreReport> reports) {
        return new Span(List.of()).widened(reports);
    }

    private Span widened(List<StoreReport> reports) {
        for (StoreReport report : reports) {
            OpenStore open = report.open();
            if (open != null && required.contains(open)) {
                continue;
            }
            if (open != null && open.isReachable()) {
                stores.add(open);
            } else {
                warnings.add(report.trouble());
            }
        }
        return this;
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    void each(Consumer<OpenStore> action) {
        for (OpenStore store : List.copyOf(stores)) {
            try {
                action.accept(store);
            } catch (RouseException e) {
                if (!Errors.isOutage(e) || required.contains(store)) {
                    throw e;
                }
                stores.remove(store);
                warnings.add("Store " + store.name() + " is unreachable. " + Errors.describe(e));
            }
        }
    }

    <T> List<T> gather(Function<OpenStore, ? extends Collection<T>> read) {
        List<T> all = new ArrayList<>();
        each(store -> all.addAll(required.contains(store) ? read.apply(store) : unlessAway(store, read)));
        return all;
    }

    private static <T> T unlessAway(OpenStore store, Function<OpenStore, T> read) {
        return store.membership()
                .unlessAway(() -> read.apply(store))
                .orElseThrow(
                        () -> Errors.unavailable(store.membership().outage().orElse("It did not answer.")));
    }

    <T> Page<T> whole(List<T> items) {
        return new Page<>(items, null, warnings());
    }

    /** Merges the stores' rows, newest first. The cursor names a store too, since a moved instance is in two. */
    <T> Page<T> page(@Nullable String cursor, int limit, Source<T> source) {
        int size = pageSize(limit);
        Row<String> last = cursor == null ? null : parse(cursor);
        List<Row<T>> rows = gather(store -> source.read(store, before(last, store), size + 1));
        rows.sort(Comparator.comparing((Row<T> row) -> row.key(), RunKeys.ORDER.reversed())
                .thenComparing(Row::store));
        String next = rows.size() > size
                ? rows.get(size - 1).key() + "." + rows.get(size - 1).store()
                : null;
        return new Page<>(rows.stream().limit(size).map(Row::value).toList(), next, warnings());
    }

    static int pageSize(int limit) {
        if (limit < 1) {
            throw Errors.invalid("A limit must be at least 1, not " + limit + ".");
        }
        return Math.min(limit, LARGEST_PAGE);
    }

    private static @Nullable UUID before(@Nullable Row<String> last, OpenStore store) {
        if (last == null) {
            return null;
        }
        return store.store().id().compareTo(last.store()) > 0 ? Queries.above(last.key()) : last.key();
    }

    private static Row<String> parse(String cursor) {
        int dot = cursor.indexOf('.');
        try {
            return new Row<>(
                    UUID.fromString(cursor.substring(0, Math.max(dot, 0))),
                    UUID.fromString(cursor.substring(dot + 1)),
                    cursor);
        } catch (IllegalArgumentException e) {
            throw Errors.invalid("\"" + cursor + "\" is not a cursor. Give the one that the page before ended with.");
        }
    }
}
