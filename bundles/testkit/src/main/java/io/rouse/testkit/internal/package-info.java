/** Tests for workflow authors and contract suites for plug-in writers. */
@NullMarked
package io.rouse.testkit.internal;

import org.jspecify.annotations.NullMarked;
