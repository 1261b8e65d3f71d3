/** The HTTP front: one servlet, and what it is made of. */
@NullMarked
package io.rouse.web.internal;

import org.jspecify.annotations.NullMarked;
