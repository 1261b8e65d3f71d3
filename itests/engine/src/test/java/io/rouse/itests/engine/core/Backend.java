package io.rouse.itests.engine.core;

/** The kinds of store that core's rules must hold on. */
enum Backend {
    MEMORY,
    SQLITE,
    POSTGRES
}
