package io.rouse.discovery.webconfig.internal;

import java.nio.file.Path;

/** Hears of each path that a scan depends on, before the scan reads it. */
interface Lookout {
    Stamp look(Path path);
}
