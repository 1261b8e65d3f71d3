/** Reaches the host of a workflow, in this process or another. To add a way, register a {@link io.rouse.spi.transport.Transport} service. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.transport;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
