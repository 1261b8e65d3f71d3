/** This node's lease in a store, and the takeover of the work of nodes that have lost theirs. */
@NullMarked
package io.rouse.core.internal.lease;

import org.jspecify.annotations.NullMarked;
