/** Where core and the host of one process meet. Plug-ins implement nothing here. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.host;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
