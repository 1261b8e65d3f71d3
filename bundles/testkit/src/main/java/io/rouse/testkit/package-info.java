/** Tests workflows with no container and a manual clock: begin with {@link io.rouse.testkit.WorkflowTester}. */
@NullMarked
package io.rouse.testkit;

import org.jspecify.annotations.NullMarked;
