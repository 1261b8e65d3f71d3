/** Turns what the discovery strategies report, and what earlier boots knew, into the stores to serve. */
@NullMarked
package io.rouse.core.internal.discovery;

import org.jspecify.annotations.NullMarked;
