/** Tests of the management service and its client, through embedded nodes. */
@NullMarked
package io.rouse.itests.engine.core;

import org.jspecify.annotations.NullMarked;
