package io.rouse.transport.pipe.internal.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rouse.api.RouseException;
import io.rouse.spi.runtime.Settings;
import io.rouse.spi.runtime.ThreadScheduler;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SocketsTest {
    private static final Administrators SELF = Administrators.selfAnd("");
    private static final Administrators OTHERS = new Administrators(Set.of("somebody-else", "@another-group"));
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration BRIEF = Duration.ofMillis(200);

    private final ThreadScheduler scheduler = new ThreadScheduler("test");
    private final List<Message> handled = new CopyOnWriteArrayList<>();
    private final List<PipeServer> servers = new ArrayList<>();

    @TempDir
    Path temporary;

    private Path folder;
    private Address address;

    @BeforeEach
    void secureFolder() throws IOException {
        folder = temporary.resolve("p");
        address = Address.of(folder, "shop");
        address.secureFolder(SELF);
    }

    @AfterEach
    void close() throws IOException {
        for (PipeServer server : servers) {
            server.close();
        }
        scheduler.close();
    }

    @Test
    void longAndOddNamesEachGetASocketOfTheirOwn() throws IOException {
        String longName = "x".repeat(254);
        for (String name : List.of("Site/App", "Site_App", "site/app", "../..", "店 🛒", longName + 1, longName + 2)) {
            address = Address.of(folder, name);
            listen(SELF, PATIENCE);

            assertThat(address.socket()).hasParentRaw(folder);
            assertThat(ping(SELF)).isEqualTo(new Message.Done());
        }
    }

    @Test
    void aCallerWhoIsNoAdministratorIsRefusedUnheard() throws IOException {
        listen(OTHERS, PATIENCE);

        assertThatThrownBy(() -> ping(SELF))
                .isInstanceOfSatisfying(
                        RouseException.class, e -> assertThat(e.kind()).isEqualTo(RouseException.Kind.DENIED))
                .hasMessageContainingAll("The caller runs as user " + Administrators.self(), "pipe.administrators");
        assertThat(handled).isEmpty();
    }

    @Test
    void aWorkerThatIsNoAdministratorIsSentNothing() throws IOException {
        try (ServerSocketChannel listener = bareListener()) {
            assertThatThrownBy(() -> ping(OTHERS)).hasMessageContainingAll("The worker at", "pipe.administrators");

            try (SocketChannel accepted = listener.accept()) {
                assertThat(accepted.read(ByteBuffer.allocate(1))).isEqualTo(-1);
            }
        }
    }

    @Test
    void aGroupMakesItsMembersAdministrators() throws IOException {
        String group =
                Files.readAttributes(folder, PosixFileAttributes.class).group().getName();
        Administrators members = new Administrators(Set.of("@" + group));
        listen(members, PATIENCE);

        assertThat(ping(members)).isEqualTo(new Message.Done());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"GET / HTTP/1.1\r\n\r\n", "RPIP\1\2\177\0\0\0", "RPIP\1\2\0\0\0\7{", "RPIP\1\77\0\0\0\2{}", "RP"
            })
    void aBadFrameIsRefusedAndTheNextCallIsServed(String bytes) throws IOException {
        listen(SELF, PATIENCE);

        try (SocketChannel channel = send(bytes)) {
            channel.shutdownOutput();
            assertThat(Frames.read(channel))
                    .isInstanceOfSatisfying(
                            Message.Refused.class,
                            refused -> assertThat(refused.kind()).isEqualTo(RouseException.Kind.INVALID));
        }
        assertThat(ping(SELF)).isEqualTo(new Message.Done());
        assertThat(handled).hasSize(1);
    }

    @Test
    void aStalledFrameIsRefused() throws IOException {
        listen(SELF, BRIEF);

        try (SocketChannel stalled = send("RPIP\1")) {
            assertThat(((Message.Refused) Frames.read(stalled)).message()).contains("within 200 ms");
        }
    }

    @Test
    void aStalledFrameHoldsNoOtherCallUp() throws IOException {
        listen(SELF, Duration.ofDays(1));

        try (SocketChannel stalled = send("RPIP\1")) {
            assertThat(ping(SELF)).isEqualTo(new Message.Done());

            stalled.write(ISO_8859_1.encode("\2\0\0\0\2{}"));
            assertThat(Frames.read(stalled)).isEqualTo(new Message.Done());
        }
    }

    @Test
    void aCallToAWorkerThatHangsTimesOut() throws IOException {
        try (ServerSocketChannel unused = bareListener()) {
            assertThatThrownBy(() -> new PipeClient(address, SELF, scheduler)
                            .call(new Message.Ping(), Message.Done.class, BRIEF))
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aStaleSocketIsReplaced() throws IOException {
        bareListener().close();
        assertThatThrownBy(() -> ping(SELF)).isInstanceOf(IOException.class);
        assertThat(address.isTaken()).isFalse();

        listen(SELF, PATIENCE);

        assertThat(ping(SELF)).isEqualTo(new Message.Done());
    }

    @Test
    void aLiveSocketIsNotTakenOver() throws IOException {
        listen(SELF, PATIENCE);

        assertThat(address.isTaken()).isTrue();
        assertThatThrownBy(() -> listen(SELF, PATIENCE)).hasMessageContaining("Another worker listens");
        assertThat(ping(SELF)).isEqualTo(new Message.Done());
    }

    @Test
    void theFolderIsMadePrivate() throws IOException {
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwx--x---", "rwx-----x", "rwxrwxrwx"})
    void aFolderThatOthersCanEnterIsRefused(String mode) throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(mode));

        assertThatThrownBy(() -> address.secureFolder(SELF)).hasMessageContainingAll(mode, "pipe.folder");
    }

    @Test
    void aFolderThatIsALinkOrAStrangersIsRefused() throws IOException {
        Address linked = Address.of(Files.createSymbolicLink(temporary.resolve("link"), folder), "shop");

        assertThatThrownBy(() -> linked.secureFolder(SELF)).hasMessageContaining("a link");
        assertThatThrownBy(() -> address.secureFolder(OTHERS)).hasMessageContaining("only administrators");
    }

    @Test
    void nodesWithLongPathsGetShortFoldersOfTheirOwn() {
        Path deep = temporary.resolve("d".repeat(100));
        Path one = PipeSettings.of(Settings.DEFAULTS, deep.resolve("one")).folder();
        Path other = PipeSettings.of(Settings.DEFAULTS, deep.resolve("other")).folder();

        assertThat(one).isNotEqualTo(other).matches(Address::hasRoom);
        assertThatThrownBy(() -> PipeSettings.of(new Settings(Map.of("pipe.folder", deep)), temporary))
                .hasMessageContainingAll("pipe.folder", "short");
    }

    private void listen(Administrators administrators, Duration frameLimit) throws IOException {
        servers.add(new PipeServer(address, administrators, scheduler, frameLimit, request -> {
            handled.add(request);
            return new Message.Done();
        }));
    }

    private ServerSocketChannel bareListener() throws IOException {
        return ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(address.socket()));
    }

    private Message ping(Administrators administrators) throws IOException {
        return new PipeClient(address, administrators, scheduler).call(new Message.Ping(), Message.class, PATIENCE);
    }

    private SocketChannel send(String bytes) throws IOException {
        SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(address.socket()));
        channel.write(ISO_8859_1.encode(bytes));
        return channel;
    }
}
