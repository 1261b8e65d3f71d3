/** Pools, group commit, migrations and JPA for SQLite and PostgreSQL. */
@NullMarked
package io.rouse.database.internal;

import org.jspecify.annotations.NullMarked;
