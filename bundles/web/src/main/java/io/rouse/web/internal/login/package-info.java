/** Finds out who a request comes from. What they may do is the operator service's affair. */
@NullMarked
package io.rouse.web.internal.login;

import org.jspecify.annotations.NullMarked;
