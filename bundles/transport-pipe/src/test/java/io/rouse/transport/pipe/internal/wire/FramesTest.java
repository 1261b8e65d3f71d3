package io.rouse.transport.pipe.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.OnError;
import io.rouse.api.RouseException;
import io.rouse.api.Status;
import io.rouse.api.operator.Caller;
import io.rouse.api.operator.CommandKind;
import io.rouse.api.operator.Outcome;
import io.rouse.spi.control.Command;
import io.rouse.spi.control.Order;
import io.rouse.spi.discovery.ApplicationDefinition;
import io.rouse.spi.discovery.StoreDefinition;
import io.rouse.spi.host.LocalHosts;
import io.rouse.spi.instance.WorkflowKey;
import io.rouse.spi.lifecycle.Verdict;
import io.rouse.spi.store.Catalogue;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
    private static final UUID ID = new UUID(1, 2);
    private static final WorkflowKey ORDER = new WorkflowKey("заказ 🛒", 2);
    private static final String PASSWORD = "hunter2";
    private static final int SERVE = 3;
    private static final int ACTIVATE = 5;
    private static final long SEED = 20270102;

    static List<Message> messages() {
        Order order = new Order(CommandKind.DELETE, true, new Caller("ann", "shell"), "a \"test\"\n");
        Duration second = Duration.ofSeconds(1);
        return List.of(
                new Message.Refused(RouseException.Kind.DENIED, "No."),
                new Message.Done(),
                new Message.Ping(),
                new Message.Serve(
                        new ApplicationDefinition("shop", "s", true, second, OnError.SUSPEND, null, second, "a file"),
                        List.of(new StoreDefinition("s", "jdbc:x", Map.of("password", PASSWORD), null, "a file")),
                        Map.of("lease.period", "5s"),
                        Duration.ofMillis(1500)),
                new Message.Serving(
                        ID, List.of(new LocalHosts.Host(new Catalogue.Listing(ORDER, "shop"), true, 2, null))),
                Message.Serving.NOTHING,
                new Message.Activate(ID, ORDER),
                new Message.Execute(
                        ID, new Command(ID, 7, "o-1", order, Instant.ofEpochSecond(5, 6), List.of("busy"), false)),
                new Message.Executed(new Verdict(Outcome.DONE, Status.SUSPENDED, null)),
                new Message.Executed(null),
                new Message.Stop());
    }

    @ParameterizedTest
    @MethodSource("messages")
    void aMessageReadsAsItWasWritten(Message message) throws IOException {
        assertThat(read(Frames.encode(message).array())).isEqualTo(message);
    }

    @Test
    void aFrameIsAsTheManualSays() {
        assertThat(Frames.encode(new Message.Ping()).array()).isEqualTo("RPIP\1\2\0\0\0\2{}".getBytes(UTF_8));
    }

    @Test
    void anotherVersionIsRefusedByName() {
        assertThatThrownBy(() -> read("RPIP\2\2\0\0\0\2{}".getBytes(UTF_8)))
                .hasMessageContainingAll("version 2", "version 1");
    }

    @ParameterizedTest
    @ValueSource(ints = {Frames.MOST_BYTES + 1, Integer.MAX_VALUE, -1})
    void aLengthPastTheLimitIsRefusedBeforeTheBodyIsRead(int length) {
        assertThatThrownBy(() -> read(header(SERVE, length, 0).array()))
                .isInstanceOf(RouseException.class)
                .hasMessageContaining("the limit is 1048576");
    }

    @Test
    void aMessagePastTheLimitIsNotSent() {
        Message huge = new Message.Activate(ID, new WorkflowKey("x".repeat(Frames.MOST_BYTES), 1));

        assertThatThrownBy(() -> Frames.encode(huge)).hasMessageContaining("the limit is 1048576");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "[]", "{\"store\":1}", "{\"store\":\"" + PASSWORD + "\"}", PASSWORD})
    void aBodyThatIsNoMessageIsRefusedWithoutBeingQuoted(String body) {
        assertThatThrownBy(() -> read(frame(ACTIVATE, body)))
                .isInstanceOf(RouseException.class)
                .hasMessage("The frame's body is not a valid Activate.")
                .hasNoCause();
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> read(frame(SERVE, "{\"x\":" + "[".repeat(500_000))))
                .isInstanceOf(RouseException.class);
    }

    @ParameterizedTest
    @MethodSource("messages")
    void aFrameCutAnywhereEndsTheInput(Message message) {
        byte[] whole = Frames.encode(message).array();
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(cut)).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void aDamagedFrameIsRefusedOrIsAWholeMessage() throws IOException {
        Random random = new Random(SEED);
        List<Message> messages = messages();
        int accepted = 0;
        int refused = 0;
        for (int round = 0; round < 10_000; round++) {
            byte[] frame =
                    Frames.encode(messages.get(random.nextInt(messages.size()))).array();
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                // Its own bytes make near misses, which get further than noise does.
                frame[random.nextInt(frame.length)] =
                        random.nextBoolean() ? frame[random.nextInt(frame.length)] : (byte) random.nextInt();
            }
            Message message;
            try {
                message = read(frame);
            } catch (RouseException | EOFException e) {
                assertThat(e).as("seed %d, round %d", SEED, round).hasMessageNotContaining(PASSWORD);
                refused++;
                continue;
            }
            assertThat(read(Frames.encode(message).array()))
                    .as("seed %d, round %d", SEED, round)
                    .isEqualTo(message);
            accepted++;
        }
        assertThat(accepted).isGreaterThan(100);
        assertThat(refused).isGreaterThan(5000);
    }

    private static byte[] frame(int type, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        return header(type, bytes.length, bytes.length).put(bytes).array();
    }

    private static ByteBuffer header(int type, int length, int room) {
        return ByteBuffer.allocate(Frames.HEADER_BYTES + room)
                .put("RPIP\1".getBytes(UTF_8))
                .put((byte) type)
                .putInt(length);
    }

    private static Message read(byte[] bytes) throws IOException {
        return Frames.read(Channels.newChannel(new ByteArrayInputStream(bytes)));
    }
}
