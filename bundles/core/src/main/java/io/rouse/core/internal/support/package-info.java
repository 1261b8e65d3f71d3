/** Small tools that the rest of core shares. */
@NullMarked
package io.rouse.core.internal.support;

import org.jspecify.annotations.NullMarked;
