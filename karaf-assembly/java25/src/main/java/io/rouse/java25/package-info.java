@NullMarked
package io.rouse.java25;

import org.jspecify.annotations.NullMarked;
