/** Keeps instances. To add a kind of database, register a {@link io.rouse.spi.store.StoreProvider} service. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.store;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
