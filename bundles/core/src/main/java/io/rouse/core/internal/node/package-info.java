/** What all the stores of one node share: its settings, plug-ins and deployed workflows. */
@NullMarked
package io.rouse.core.internal.node;

import org.jspecify.annotations.NullMarked;
