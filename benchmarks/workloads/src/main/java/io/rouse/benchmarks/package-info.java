/** The workloads that every engine runs, from the same code. */
@NullMarked
package io.rouse.benchmarks;

import org.jspecify.annotations.NullMarked;
