/** Queues operators' commands. To add a kind of queue, register a {@link io.rouse.spi.control.ControlProvider} service. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.control;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
