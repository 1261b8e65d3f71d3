/** Deletes finished instances that are no longer wanted. */
@NullMarked
package io.rouse.core.internal.retention;

import org.jspecify.annotations.NullMarked;
