/** This node's hold on one instance: its fenced writes, the commands that it obeys and its running steps. */
@NullMarked
package io.rouse.host.internal.hold;

import org.jspecify.annotations.NullMarked;
