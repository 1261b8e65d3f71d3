package io.rouse.database.internal;

import io.rouse.database.Database;
import io.rouse.database.DatabaseService;
import io.rouse.spi.discovery.StoreDefinition;
import javax.persistence.spi.PersistenceProvider;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

@Component
public final class DatabasesComponent implements DatabaseService {
    private static final String ECLIPSELINK =
            "(javax.persistence.provider=org.eclipse.persistence.jpa.PersistenceProvider)";

    private final Databases databases;

    @Activate
    public DatabasesComponent(BundleContext context, @Reference(target = ECLIPSELINK) PersistenceProvider jpa) {
        databases = new Databases(jpa, context.getBundle().getEntry("/"));
    }

    @Override
    public boolean accepts(StoreDefinition definition) {
        return databases.accepts(definition);
    }

    @Override
    public Database open(StoreDefinition definition) {
        return databases.open(definition);
    }

    @Deactivate
    void deactivate() {
        databases.close();
    }
}
