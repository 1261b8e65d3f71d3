/** What is stored of an instance. Times are the store's, in whole milliseconds; payloads are opaque bytes. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.spi.instance;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
