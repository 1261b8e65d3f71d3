/** Runs Rouse inside any Java program, with no container: begin with {@link io.rouse.embedded.Rouse#on(String)}. */
@NullMarked
package io.rouse.embedded;

import org.jspecify.annotations.NullMarked;
