package io.rouse.spi.transport;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A transport that is certain never to block, and so is called on the caller's own thread. That saves a switch of
 * threads at each start and command, and only such a transport is offered {@link ActivationEndpoint#admit}. One that
 * blocks all the same holds up every store.
 */
@ConsumerType
public interface InlineTransport extends Transport {}
