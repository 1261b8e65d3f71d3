/** The protocol and its sockets, which a node and a worker both use. */
@NullMarked
package io.rouse.transport.pipe.internal.wire;

import org.jspecify.annotations.NullMarked;
