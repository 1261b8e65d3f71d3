package io.rouse.store.sql.internal;

import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.rows.DocumentRow;
import io.rouse.spi.store.Documents;
import java.util.List;
import java.util.Optional;

/** The table {@code rouse_document}. */
final class SqlDocuments implements Documents {
    private static final String NAMED = " where d.kind = :kind and d.name = :name";

    private final Database database;

    SqlDocuments(Database database) {
        this.database = database;
    }

    @Override
    public Optional<Document> get(String kind, String name) {
        return database.readEntities(
                entities -> entities.createQuery("select d from DocumentRow d" + NAMED, DocumentRow.class)
                        .setParameter("kind", kind)
                        .setParameter("name", name)
                        .getResultStream()
                        .map(DocumentRow::document)
                        .findFirst());
    }

    /** Every store is polled for its schedules and jobs, so this is plain SQL. */
    @Override
    public List<Document> list(String kind) {
        return database.run(
                Access.PROBE,
                session -> session.query(
                        "select name, revision, content from rouse_document where kind = ? order by name",
                        row -> new Document(kind, row.text(), row.number(), row.text()),
                        kind));
    }

    @Override
    public boolean put(Document document) {
        return (document.revision() == 0 ? insert(document) : replace(document)) > 0;
    }

    private int insert(Document document) {
        return database.run(
                Access.STATEMENT,
                session -> session.update(
                        "insert into rouse_document (kind, name, revision, content) values (?, ?, 1, ?) on conflict do nothing",
                        document.kind(),
                        document.name(),
                        document.text()));
    }

    private int replace(Document document) {
        return database.writeEntities(entities -> entities.createQuery(
                        "update DocumentRow d set d.content = :content, d.revision = d.revision + 1" + NAMED
                                + " and d.revision = :revision")
                .setParameter("content", document.text())
                .setParameter("kind", document.kind())
                .setParameter("name", document.name())
                .setParameter("revision", document.revision())
                .executeUpdate());
    }

    @Override
    public boolean delete(String kind, String name) {
        int deleted = database.writeEntities(entities -> entities.createQuery("delete from DocumentRow d" + NAMED)
                .setParameter("kind", kind)
                .setParameter("name", name)
                .executeUpdate());
        return deleted > 0;
    }
}
