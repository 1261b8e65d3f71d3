/** Turns answers into text that is safe to show and JSON that is safe to parse. */
@NullMarked
package io.rouse.shell.internal.output;

import org.jspecify.annotations.NullMarked;
