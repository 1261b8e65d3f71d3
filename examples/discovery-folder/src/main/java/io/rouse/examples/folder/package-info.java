/** An example of a discovery strategy, which uses only the SPI. */
@NullMarked
package io.rouse.examples.folder;

import org.jspecify.annotations.NullMarked;
