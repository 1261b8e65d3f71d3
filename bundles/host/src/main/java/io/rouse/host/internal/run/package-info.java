/** Runs one instance's body: replay, steps and waits. */
@NullMarked
package io.rouse.host.internal.run;

import org.jspecify.annotations.NullMarked;
