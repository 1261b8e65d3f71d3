/** The workflow commands of the Karaf shell. */
@NullMarked
package io.rouse.shell.internal;

import org.jspecify.annotations.NullMarked;
