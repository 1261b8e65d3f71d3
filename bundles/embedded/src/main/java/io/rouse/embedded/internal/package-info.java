/** Runs Rouse inside any Java program, with no container. */
@NullMarked
package io.rouse.embedded.internal;

import org.jspecify.annotations.NullMarked;
