package io.rouse.core.internal.operator;

import io.rouse.api.RouseException;
import io.rouse.core.internal.store.OpenStore;
import org.jspecify.annotations.Nullable;

/**
 * How far one call may reach.
 *
 * @param rights the caller's grants that give the role which the call needs
 * @param payloads those that show payloads
 */
record Permit(Rights rights, Rights payloads, Denial denial) {
    static final Permit TRUSTED = new Permit(Rights.ALL, Rights.ALL, (store, workflow, where) -> {
        throw new IllegalStateException("A trusted caller is never refused");
    });

    /** Notes a refusal in the audit trail, and makes its error. */
    interface Denial {
        /** The last parameter goes on from "lacks the role operator". */
        RouseException of(@Nullable OpenStore store, @Nullable String workflow, String where);
    }
}
