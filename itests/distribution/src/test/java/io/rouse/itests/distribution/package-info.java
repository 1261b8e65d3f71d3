/** Black-box tests against the built archive. */
@NullMarked
package io.rouse.itests.distribution;

import org.jspecify.annotations.NullMarked;
