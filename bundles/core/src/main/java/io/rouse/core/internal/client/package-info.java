/** The client service: starts, signals, commands and waits. */
@NullMarked
package io.rouse.core.internal.client;

import org.jspecify.annotations.NullMarked;
