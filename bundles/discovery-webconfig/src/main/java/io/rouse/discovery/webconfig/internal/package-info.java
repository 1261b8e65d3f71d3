/** Finds stores in trees of Web.config files. */
@NullMarked
package io.rouse.discovery.webconfig.internal;

import org.jspecify.annotations.NullMarked;
