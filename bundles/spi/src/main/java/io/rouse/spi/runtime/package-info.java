/** Threads, time and settings, which core and host get from outside so that tests can take their place. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.runtime;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
