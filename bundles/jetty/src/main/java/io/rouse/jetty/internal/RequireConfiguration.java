package io.rouse.jetty.internal;

import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Has Felix HTTP wait for its configuration, where it would listen on port 8080 of every address meanwhile. It reads
 * this choice only as it starts, from a framework property. No feature can set one, but a system property stands in.
 */
public final class RequireConfiguration implements BundleActivator {
    private static final String PROPERTY = "org.apache.felix.http.require.config";

    @Override
    public void start(BundleContext context) {
        if (context.getProperty(PROPERTY) == null) {
            System.setProperty(PROPERTY, "true");
        }
    }

    @Override
    public void stop(BundleContext context) {
        // The property stays, since Felix HTTP may restart while this bundle is stopped.
    }
}
