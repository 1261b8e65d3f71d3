/** Health, Prometheus metrics and the console's charts. */
@NullMarked
package io.rouse.web.internal.monitor;

import org.jspecify.annotations.NullMarked;
