package io.rouse.database.rows;

import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.store.Catalogue;
import javax.persistence.Entity;
import javax.persistence.Id;
import javax.persistence.Table;

@Entity
@Table(name = "rouse_workflow")
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class WorkflowRow {
    @Id
    int id;

    String name;
    int version;
    String application;

    public Catalogue.Listing listing() {
        return new Catalogue.Listing(new WorkflowKey(name, version), application);
    }
}
