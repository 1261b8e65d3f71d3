package io.rouse.testkit.providers;

import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.transport.Transport;
import io.rouse.testkit.contract.TransportContract;
import io.rouse.transport.local.internal.LocalTransport;

class LocalTransportTest extends TransportContract {
    @Override
    protected Transport transportTo(LocalHosts farEnd) {
        return new LocalTransport(farEnd);
    }
}
