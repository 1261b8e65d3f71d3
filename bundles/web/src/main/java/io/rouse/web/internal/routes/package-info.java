/** The routes of the API. Each is one call of the operator service. */
@NullMarked
package io.rouse.web.internal.routes;

import org.jspecify.annotations.NullMarked;
