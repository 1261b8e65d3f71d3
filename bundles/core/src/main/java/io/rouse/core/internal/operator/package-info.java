/** The operator service: one class for each of its roles, and what they share. */
@NullMarked
package io.rouse.core.internal.operator;

import org.jspecify.annotations.NullMarked;
