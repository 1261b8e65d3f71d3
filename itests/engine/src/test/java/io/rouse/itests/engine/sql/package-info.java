/** The SQL store and control queue, on both engines. */
@NullMarked
package io.rouse.itests.engine.sql;

import org.jspecify.annotations.NullMarked;
