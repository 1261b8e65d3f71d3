/** In-process tests on real SQLite and PostgreSQL. */
@NullMarked
package io.rouse.itests.engine;

import org.jspecify.annotations.NullMarked;
