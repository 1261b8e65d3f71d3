/** Starts, reaches and stops the workers of one node. */
@NullMarked
package io.rouse.transport.pipe.internal.supervision;

import org.jspecify.annotations.NullMarked;
