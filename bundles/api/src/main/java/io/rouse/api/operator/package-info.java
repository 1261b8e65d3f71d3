/** The operator service, which the shell and the HTTP API are thin fronts on. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.api.operator;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
