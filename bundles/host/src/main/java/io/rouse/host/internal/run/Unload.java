package io.rouse.host.internal.run;

/** Unwinds a body whose instance has left this thread. Catching it gains nothing: the context refuses every call. */
final class Unload extends Error {
    private static final long serialVersionUID = 1L;

    Unload() {
        super("The instance was unloaded. Let this error pass.", null, false, false);
    }
}
