/** Starts the database and each engine in turn, and prints the table. */
@NullMarked
package io.rouse.benchmarks.runner;

import org.jspecify.annotations.NullMarked;
