/** Turns inputs, results and signals into stored bytes and back, within limits. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.payload;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
