package io.rouse.database.internal;

import org.eclipse.persistence.platform.database.PostgreSQLPlatform;

/** EclipseLink knows no SQLite, which pages as PostgreSQL does but has no row locks. */
public final class SqlitePlatform extends PostgreSQLPlatform {
    private static final long serialVersionUID = 1L;

    @Override
    public boolean canBuildCallWithReturning() {
        return false;
    }

    @Override
    public String getSelectForUpdateString() {
        return "";
    }
}
