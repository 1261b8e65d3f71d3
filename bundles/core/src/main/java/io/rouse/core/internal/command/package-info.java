/** Takes commands from a store's queue and carries them out. */
@NullMarked
package io.rouse.core.internal.command;

import org.jspecify.annotations.NullMarked;
