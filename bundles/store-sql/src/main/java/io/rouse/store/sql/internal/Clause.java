package io.rouse.store.sql.internal;

import io.rouse.database.Row;
import io.rouse.database.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** A piece of SQL with its parameters. */
record Clause(String sql, List<Object> parameters) {
    Clause(String sql, Object... parameters) {
        this(sql, List.of(parameters));
    }

    static Clause joined(String separator, List<Clause> clauses) {
        return new Clause(
                clauses.stream().map(Clause::sql).collect(Collectors.joining(separator)),
                clauses.stream().flatMap(clause -> clause.parameters().stream()).toList());
    }

    Clause then(Clause next) {
        return joined(" ", List.of(this, next));
    }

    Clause between(String before, String after) {
        return new Clause(before + sql + after, parameters);
    }

    <T> List<T> query(Session session, Row.Mapper<T> mapper) throws SQLException {
        return session.query(sql, mapper, parameters.toArray());
    }
}
