/** Throw-away PostgreSQL servers, Karaf nodes and bundles for tests and benchmarks. */
@NullMarked
package io.rouse.itests.support;

import org.jspecify.annotations.NullMarked;
