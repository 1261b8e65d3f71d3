/** Reaches a host in the same process. */
@NullMarked
package io.rouse.transport.local.internal;

import org.jspecify.annotations.NullMarked;
