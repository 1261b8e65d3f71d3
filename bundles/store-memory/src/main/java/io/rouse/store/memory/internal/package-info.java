/** A store and control provider in memory. */
@NullMarked
package io.rouse.store.memory.internal;

import org.jspecify.annotations.NullMarked;
