package io.rouse.core.internal.store;

/** Where a store stands on this node. */
public enum StoreState {
    OPEN("open"),
    OPENING("opening"),
    NO_PROVIDER("waiting for a provider"),
    UNREACHABLE("unreachable"),
    /** It has the id of another store, in another place, and is not served. */
    COPY("a copy"),
    /** It is open, but only until its instances have finished. */
    REPLACED("replaced"),
    /** The setting that named it is gone, and no other store may take its place. */
    UNCONFIGURED("not configured");

    private final String label;

    StoreState(String label) {
        this.label = label;
    }

    /** As users read it. */
    public String label() {
        return label;
    }
}
