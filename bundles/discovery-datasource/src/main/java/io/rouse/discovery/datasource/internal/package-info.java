/** Finds stores among DataSource services. */
@NullMarked
package io.rouse.discovery.datasource.internal;

import org.jspecify.annotations.NullMarked;
