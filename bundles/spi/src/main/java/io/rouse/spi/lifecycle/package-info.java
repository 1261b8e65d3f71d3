/** The one state machine of an instance, used by a host for those it holds and by core for all others. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.lifecycle;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
