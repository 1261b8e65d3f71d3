package io.rouse.api.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Who holds which role. Grants are kept in the store {@code default}, and hold on every node within about a second. */
@ProviderType
public interface Grants {
    /** Returns the grant as it is stored. The holder may also be a user of Karaf's own realm. It is safe to repeat. */
    Grant add(Grant grant);

    /** In order of holder. */
    List<Grant> list();

    /** Removes the holder's grants of this role, or with null all of them, and returns them. */
    List<Grant> revoke(String holder, @Nullable Role role);
}
