/** Finds stores in Karaf configuration. */
@NullMarked
package io.rouse.discovery.config.internal;

import org.jspecify.annotations.NullMarked;
