/** The management service: opens stores, activates hosts and carries out commands. */
@NullMarked
package io.rouse.core.internal;

import org.jspecify.annotations.NullMarked;
