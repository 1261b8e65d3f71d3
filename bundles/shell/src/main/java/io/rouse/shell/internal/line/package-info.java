/** Reads a command line, runs its command and completes it. */
@NullMarked
package io.rouse.shell.internal.line;

import org.jspecify.annotations.NullMarked;
