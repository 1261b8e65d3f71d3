/** Opens and closes the stores of this node, and finds the one that a call means. */
@NullMarked
package io.rouse.core.internal.store;

import org.jspecify.annotations.NullMarked;
