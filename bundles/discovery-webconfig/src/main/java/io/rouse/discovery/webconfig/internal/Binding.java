package io.rouse.discovery.webconfig.internal;

import io.rouse.spi.discovery.ApplicationDefinition;

/** An application with its database. */
record Binding(ApplicationDefinition application, Database database) {}
