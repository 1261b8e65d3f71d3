/** Finds stores and applications. To add a strategy, register a {@link io.rouse.spi.discovery.Discovery} service. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.discovery;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
