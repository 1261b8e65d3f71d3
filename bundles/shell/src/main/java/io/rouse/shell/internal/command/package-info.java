/** The commands, one class each. They call the operator service and print its answer. */
@NullMarked
package io.rouse.shell.internal.command;

import org.jspecify.annotations.NullMarked;
