/** How the rows of the tables map to Java. */
@Export
@Version("0.1.0")
@NullMarked
package io.rouse.database.rows;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
