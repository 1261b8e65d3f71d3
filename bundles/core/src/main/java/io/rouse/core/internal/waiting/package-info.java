/** Lets callers wait for results and replies without holding a thread. */
@NullMarked
package io.rouse.core.internal.waiting;

import org.jspecify.annotations.NullMarked;
