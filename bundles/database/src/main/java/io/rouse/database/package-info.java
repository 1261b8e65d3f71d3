/** What the SQL store and the SQL control queue share: connections, group commit and one way to write SQL. */
@Export
@Version("0.1.0")
@NullMarked
package io.rouse.database;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
