/** Which workflows a store knows, which version new instances take, and which may run. */
@NullMarked
package io.rouse.core.internal.catalogue;

import org.jspecify.annotations.NullMarked;
