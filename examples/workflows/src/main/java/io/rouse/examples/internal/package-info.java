/** Example workflows. */
@NullMarked
package io.rouse.examples.internal;

import org.jspecify.annotations.NullMarked;
