/** What workflow authors and client code see: write a {@link io.rouse.api.Workflow}, call a {@link io.rouse.api.WorkflowClient}. */
@Export
@Version("1.0.0")
@NullMarked
package io.rouse.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
