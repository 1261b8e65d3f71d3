/** What an instance has recorded and received, indexed for replay. */
@NullMarked
package io.rouse.host.internal.journal;

import org.jspecify.annotations.NullMarked;
