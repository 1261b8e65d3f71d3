package io.rouse.database.internal;

import io.rouse.database.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** PostgreSQL's dialect, and the one statement that it makes of a batch. */
final class PostgresSql {
    // Lateral subqueries and "= any" leave the planner no way but a look-up, whatever it believes of a table's size.
    private static final Dialect DIALECT = new Dialect(Map.ofEntries(
            Map.entry("join", "cross join lateral (select * from %1$s %2$s where %3$s offset 0) %2$s"),
            Map.entry("first", "cross join lateral (select * from %1$s %2$s where %3$s order by %4$s limit %5$s) %2$s"),
            Map.entry(
                    "take",
                    "cross join lateral (select * from %1$s %2$s where %3$s order by %4$s limit %5$s"
                            + " for no key update skip locked) %2$s"),
            Map.entry(
                    "lock",
                    "{inLockOrder %1$s} w cross join lateral"
                            + " (select * from rouse_instance i where i.%2$s = w.%2$s for no key update) i"),
            Map.entry("inLockOrder", "(select * from %s order by id collate \"C\" offset 0)"),
            Map.entry("assigned", "%1$s"),
            Map.entry("probe", "%s = any(array[%s])"),
            Map.entry("delete", "delete from %s %s using %s w where %s"),
            Map.entry("list", "(select unnest(?) as value)"),
            Map.entry("ordered", "uuid_send(%s)"),
            Map.entry("millis", "cast(floor(extract(epoch from clock_timestamp()) * 1000) as bigint)"),
            Map.entry("forUpdate", "for update"),
            Map.entry("skipLocked", "for update of %s skip locked"),
            Map.entry("keepAlive", "for key share of %s")));

    private final Recent<String, String> expansions = new Recent<>(DIALECT::expand);
    private final Recent<List<Part>, String> statements = new Recent<>(PostgresSql::assemble);

    // The driver finds its prepared statements by their text, which is quickest with the same string each time.
    private final Recent<Message, String> messages = new Recent<>(Message::text);

    private record Message(List<String> preamble, String statement) {
        String text() {
            return Stream.concat(preamble.stream(), Stream.of(statement)).collect(Collectors.joining(";\n"));
        }
    }

    String after(List<String> preamble, String statement) {
        return messages.get(new Message(preamble, statement));
    }

    String expand(String template) {
        return expansions.get(template);
    }

    String statement(List<Part> parts) {
        return statements.get(parts);
    }

    private static String assemble(List<Part> parts) {
        StringJoiner with = new StringJoiner(",\n", "with ", "\n");
        List<String> guards = new ArrayList<>();
        List<String> locked = new ArrayList<>();
        List<Part> results = new ArrayList<>();
        for (Part part : parts) {
            switch (part.kind()) {
                case INPUT -> with.add(part.name() + " as (" + input(part) + ")");
                case GUARD, QUERY -> with.add(part.name() + " as materialized (" + query(part) + ")");
                case CHANGE -> with.add(part.name() + " as (" + part.sql() + ")");
                case RESULT -> results.add(part);
            }
            if (part.kind() == Part.Kind.GUARD) {
                guards.add(part.name());
            }
            Part ids = part.locked();
            if (ids != null) {
                locked.add("select id collate \"C\" as id from " + ids.name());
            }
        }
        if (locked.size() > 1) {
            with.add("_locked as materialized (select 1 from {lock (" + String.join(" union all ", locked)
                    + ") ids | id})");
            guards.add("_locked");
        }
        // The condition is worked out before any row, and so takes the locks first, in this order.
        StringJoiner first = new StringJoiner(" + ", " where ", " >= 0").setEmptyValue("");
        guards.forEach(guard -> first.add("(select count(*) from " + guard + ")"));
        return DIALECT.expand(with + "select * from (" + union(results) + ") results" + first);
    }

    private static String query(Part part) {
        Part.Returning returning = part.returning();
        return returning == null ? part.sql() : returning.change().sql() + " returning " + returning.columns();
    }

    private static String input(Part part) {
        StringJoiner columns = new StringJoiner(", ", "select ", "");
        part.columns()
                .forEach((name, type) ->
                        columns.add("unnest(?::" + PostgresArrays.form(type).name() + "[]) as " + name));
        return columns.toString();
    }

    private static String union(List<Part> results) {
        // The widest comes first, and gives the others' padding its types.
        results.sort(Comparator.comparingInt(Part::width).reversed());
        StringJoiner union = new StringJoiner("\nunion all ").setEmptyValue("select 0 where false");
        for (Part result : results) {
            String padding = ", null".repeat(results.get(0).width() - result.width());
            union.add("select r.*" + padding + " from (" + result.sql() + ") r");
        }
        return union.toString();
    }
}
