/** Has hosts started when their instances fall due. */
@NullMarked
package io.rouse.core.internal.activation;

import org.jspecify.annotations.NullMarked;
