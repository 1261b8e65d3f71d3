package io.rouse.itests.engine.core;

import static io.rouse.itests.engine.core.Nodes.defaultStore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rouse.core.internal.lease.Membership;
import io.rouse.host.internal.Deployment;
import io.rouse.host.internal.HostService;
import io.rouse.spi.host.StoreSession;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.runtime.ThreadScheduler;
import java.lang.reflect.Proxy;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The host bundle stops while the core is calling it. The core serves no other hosts while it waits for an answer. */
class StoppingHostsTest {
    @RegisterExtension
    final Nodes nodes = new Nodes();

    @AutoClose
    private final ThreadScheduler threads = new ThreadScheduler("stopping");

    private final HostService hosts = new HostService(threads, Settings.DEFAULTS);

    @Test
    void aStoreThatIsAttachedAsTheyCloseIsLetGoAtOnce() {
        StoreSession real = session();
        StoreSession closesThem = (StoreSession) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {StoreSession.class}, (self, method, arguments) -> {
                    if (!method.getName().equals("store")) {
                        return method.invoke(real, arguments);
                    }
                    hosts.close();
                    threads.close();
                    return real.store();
                });

        hosts.attach(closesThem);

        assertThat(hosts.nodes()).isEmpty();
        assertThat(hosts.detach(real)).isCompleted();
    }

    @Test
    void callsThatComeAfterTheirThreadsHaveGoneFailAtOnce() {
        StoreSession session = session();
        hosts.deploy(Deployment.of(Nodes.named("job"), Workflows.returning("done")));
        hosts.attach(session);

        threads.close();

        assertThat(hosts.activate(session.store().id(), new WorkflowKey("job", 1)))
                .isCompletedExceptionally();
        assertThat(hosts.detach(session)).isCompletedExceptionally();
    }

    private StoreSession session() {
        Membership membership = defaultStore(nodes.start(nodes.on("memory:a"))).membership();
        return await().until(membership::hostedSession, Optional::isPresent).orElseThrow();
    }
}
