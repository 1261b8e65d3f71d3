package io.rouse.shell.internal.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Says in which store a thing lies. */
final class StoreOption {
    @Option(names = "--store", paramLabel = "STORE", description = "Look only in this store.")
    @Nullable
    String name;
}
