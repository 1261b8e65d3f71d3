package io.rouse.transport.pipe.internal.wire;

import io.rouse.api.RouseException;
import io.rouse.spi.runtime.Scheduler;
import io.rouse.spi.transport.ActivationEndpoint;
import io.rouse.spi.transport.ControlEndpoint;

/** Answers requests with the two endpoints of this process. */
public record Endpoints(ActivationEndpoint activation, ControlEndpoint control, Scheduler scheduler) {
    /** Blocks until the endpoint has answered, and throws what it fails with. */
    public Message answer(Message request) {
        if (request instanceof Message.Activate activate) {
            scheduler.await(activation.activate(activate.store(), activate.workflow()));
            return new Message.Done();
        }
        if (request instanceof Message.Execute execute) {
            return new Message.Executed(scheduler
                    .await(control.execute(execute.store(), execute.command()))
                    .orElse(null));
        }
        throw new RouseException(
                RouseException.Kind.INVALID, request.getClass().getSimpleName() + " is not a request.");
    }
}
