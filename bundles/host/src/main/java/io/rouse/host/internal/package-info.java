/** The hosts of one process: which workflows are deployed, and which instances they claim. */
@NullMarked
package io.rouse.host.internal;

import org.jspecify.annotations.NullMarked;
