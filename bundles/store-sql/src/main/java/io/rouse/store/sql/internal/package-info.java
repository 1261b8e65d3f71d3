/** The store provider for SQLite and PostgreSQL. */
@NullMarked
package io.rouse.store.sql.internal;

import org.jspecify.annotations.NullMarked;
