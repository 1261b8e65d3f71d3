/** Runs workflow code: replay, steps and waits. */
@NullMarked
package io.rouse.host.internal;

import org.jspecify.annotations.NullMarked;
