/** Offers the commands in the Karaf shell. */
@NullMarked
package io.rouse.shell.internal.karaf;

import org.jspecify.annotations.NullMarked;
