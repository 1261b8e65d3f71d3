package io.rouse.database.rows;

import io.rouse.spi.store.Documents;
import javax.persistence.Entity;
import javax.persistence.Id;
import javax.persistence.Table;

@Entity
@Table(name = "rouse_document")
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class DocumentRow {
    @Id
    String kind;

    @Id
    String name;

    long revision;
    String content;

    public Documents.Document document() {
        return new Documents.Document(kind, name, revision, content);
    }
}
