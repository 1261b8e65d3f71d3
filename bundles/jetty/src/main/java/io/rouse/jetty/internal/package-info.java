/** Starts before Felix HTTP. It is apart from the web bundle, which an operator may leave stopped. */
@NullMarked
package io.rouse.jetty.internal;

import org.jspecify.annotations.NullMarked;
