/** Serves bin/rouse, through a Unix domain socket that only the owner of the server can reach. */
@NullMarked
package io.rouse.shell.internal.script;

import org.jspecify.annotations.NullMarked;
