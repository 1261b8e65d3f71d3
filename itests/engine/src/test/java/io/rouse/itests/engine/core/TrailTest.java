package io.rouse.itests.engine.core;

import static io.rouse.itests.engine.core.Nodes.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.api.Address;
import io.rouse.api.Signal;
import io.rouse.api.Start;
import io.rouse.api.operator.Audit;
import io.rouse.api.operator.Messages;
import io.rouse.api.operator.Spelling;
import io.rouse.embedded.Rouse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The audit entries of starts and signals, which have a commit of their own. */
@SuppressWarnings("FutureReturnValueIgnored") // Faults return them as Objects.
class TrailTest {
    private static final Start START = Start.of("waiter", "a", null);
    private static final Signal SIGNAL = Signal.of("note", null).key("once");

    @RegisterExtension
    final Nodes nodes = new Nodes();

    private Rouse node;
    private Messages messages;

    @BeforeEach
    void boot() {
        node = nodes.start(nodes.on("memory:a").workflow(new Workflows.Waiter()));
        messages = node.operations().messages(OPERATOR);
    }

    private List<String> trail() {
        return node.operations().audit(OPERATOR).list(Audit.Query.ALL, null, 10).items().stream()
                .map(entry -> entry.action() + " " + entry.workflow() + " " + Spelling.label(entry.outcome()))
                .toList();
    }

    @Test
    void aCallIsAnsweredOnlyOnceItsEntryIsStored() {
        Executor late = CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS);
        nodes.provider.on(
                "append", real -> CompletableFuture.supplyAsync(real, late).thenAccept(stored -> {}));

        messages.start(START);
        assertThat(trail()).containsExactly("start waiter done");
        messages.signal(Address.id("a"), SIGNAL);
        assertThat(trail()).containsExactly("signal waiter done", "start waiter done");
    }

    @Test
    void anEntryOutlastsABrokenConnection() {
        nodes.provider.once("append", real -> CompletableFuture.failedFuture(FaultyProvider.outage()));

        messages.start(START);

        assertThat(trail()).containsExactly("start waiter done");
    }

    @Test
    void theRepeatOfACallThatLeftNoEntryLeavesOne() {
        node.client().start(START.signal(SIGNAL));

        messages.start(START);
        messages.signal(Address.id("a"), SIGNAL);

        assertThat(trail()).containsExactly("signal waiter unchanged", "start waiter unchanged");
    }

    @Test
    void aStartsSignalIsNotedForTheInstanceThatGotIt() {
        node.deploy(Nodes.named("other"), Workflows.returning("done"));
        node.client().start(START);

        assertThat(messages.start(Start.of("other", "a", null).signal(SIGNAL)).created())
                .isFalse();

        assertThat(trail()).containsExactly("signal waiter done");
    }
}
