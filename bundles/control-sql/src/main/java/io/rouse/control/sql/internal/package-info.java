/** The control provider for SQLite and PostgreSQL. */
@NullMarked
package io.rouse.control.sql.internal;

import org.jspecify.annotations.NullMarked;
