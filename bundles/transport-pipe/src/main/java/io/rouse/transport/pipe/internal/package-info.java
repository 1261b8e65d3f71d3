/** Reaches a host in another process through a Unix domain socket. */
@NullMarked
package io.rouse.transport.pipe.internal;

import org.jspecify.annotations.NullMarked;
