/** The peers, each tuned for these workloads and run in a JVM of its own. */
@NullMarked
package io.rouse.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
