package io.rouse.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.kex.DHGClient;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;

/** Runs shell commands on a loopback port, about ten times as fast as starting bin/client for each. */
final class Ssh {
    private static final Duration LOGIN_LIMIT = Duration.ofSeconds(20);
    private static final SshClient CLIENT = startClient();

    private Ssh() {}

    static Result run(int port, String user, String password, String command) throws IOException, InterruptedException {
        // Karaf closes the session after each command.
        try (ClientSession session =
                CLIENT.connect(user, "127.0.0.1", port).verify(LOGIN_LIMIT).getSession()) {
            session.addPasswordIdentity(password);
            session.auth().verify(LOGIN_LIMIT);
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            ByteArrayOutputStream error = new ByteArrayOutputStream();
            try (ChannelExec channel = session.createExecChannel(command)) {
                channel.setOut(output);
                channel.setErr(error);
                channel.open().verify(LOGIN_LIMIT);
                // Unlike waitFor, this gives way to the interrupt of a test's timeout.
                CountDownLatch closed = new CountDownLatch(1);
                channel.addCloseFutureListener(future -> closed.countDown());
                closed.await();
                Integer status = channel.getExitStatus();
                if (status == null) {
                    throw new IOException("The connection ended before the command did: " + output.toString(UTF_8));
                }
                return new Result(status, output.toString(UTF_8), error.toString(UTF_8));
            }
        }
    }

    private static SshClient startClient() {
        // For the reason that the distribution's etc/custom.system.properties gives.
        System.setProperty("sun.nio.ch.internalThreadPoolSize", "2");
        SshClient client = SshClient.setUpDefaultClient();
        // Leaves the user's own ~/.ssh alone, and trusts the key that a new node has just made.
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setServerKeyVerifier((session, address, key) -> true);
        // A benchmark's command says nothing for a long time.
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.NIO2_READ_TIMEOUT.set(client, Duration.ZERO);
        // Each command has a key exchange of its own, and the larger curve that would be chosen is much slower.
        client.setKeyExchangeFactories(List.of(DHGClient.newFactory(BuiltinDHFactories.ecdhp256)));
        client.start();
        return client;
    }
}
