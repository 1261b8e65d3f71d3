/** Rouse's side: ordinary workflows, driven through its public services from inside the distribution. */
@NullMarked
package io.rouse.benchmarks.rouse;

import org.jspecify.annotations.NullMarked;
