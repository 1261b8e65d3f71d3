package io.rouse.store.sql.internal;

import io.rouse.database.Access;
import io.rouse.database.Database;
import io.rouse.database.rows.WorkflowRow;
import io.rouse.spi.store.Catalogue;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The table {@code rouse_workflow}. */
final class SqlCatalogue implements Catalogue {
    private static final String UPSERT = """
            insert into rouse_workflow (name, version, application) values (?, ?, ?)
            on conflict (name, version) do update set application = excluded.application""";

    private final Database database;

    SqlCatalogue(Database database) {
        this.database = database;
    }

    @Override
    public void register(Collection<Listing> workflows) {
        Set<Listing> known = Set.copyOf(list());
        // In one order, since nodes that boot together register the same workflows.
        List<Listing> changed = workflows.stream()
                .filter(listing -> !known.contains(listing))
                .sorted(Comparator.comparing(listing -> listing.workflow().toString()))
                .toList();
        if (changed.isEmpty()) {
            return;
        }
        database.run(Access.TRANSACTION, session -> {
            for (Listing listing : changed) {
                session.update(
                        UPSERT, listing.workflow().name(), listing.workflow().version(), listing.application());
            }
            return changed;
        });
    }

    @Override
    public List<Listing> list() {
        return database.readEntities(entities -> entities.createQuery(
                        "select w from WorkflowRow w order by w.name, w.version", WorkflowRow.class)
                .getResultStream()
                .map(WorkflowRow::listing)
                .toList());
    }
}
