package io.rouse.api.operator;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Looks for the usual troubles. */
@ProviderType
public interface Doctor {
    /** Empty if all is well. */
    List<Finding> examine();

    /**
     * One trouble.
     *
     * @param trouble its kind, such as {@code no-code}, which is a heading of the troubleshooting page
     * @param subject the store, workflow, instance, node or file
     */
    record Finding(String trouble, String subject, String problem, String remedy) {}
}
