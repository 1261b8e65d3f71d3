/** Black-box tests against the built archive. */
@NullMarked
package io.rouse.itests.distribution.hot;

import org.jspecify.annotations.NullMarked;
