package io.rouse.api;

import org.jspecify.annotations.Nullable;

/** Says which instance is meant. */
public sealed interface Address {
    static Address id(String id) {
        return new Id(id, null);
    }

    /** For an id that is in more than one store. */
    static Address id(String id, String store) {
        return new Id(id, store);
    }

    /** The one unfinished instance of the workflow that has this attribute value, such as an invoice number. */
    static Address key(String workflow, String attribute, String value) {
        return new Key(workflow, attribute, value);
    }

    record Id(String id, @Nullable String store) implements Address {}

    record Key(String workflow, String attribute, String value) implements Address {}
}
