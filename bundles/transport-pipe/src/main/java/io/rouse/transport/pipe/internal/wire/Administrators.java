package io.rouse.transport.pipe.internal.wire;

import io.rouse.api.RouseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.UserPrincipal;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.net.ExtendedSocketOptions;
import jdk.net.UnixDomainPrincipal;

/** The operating-system users, and groups as {@code @GROUP}, who may be at the other end of a socket. */
public record Administrators(Set<String> names) {
    private static final String GROUP = "@";

    public Administrators {
        names = Set.copyOf(names);
    }

    /** The user of this process, and those in a list that commas or spaces divide. */
    public static Administrators selfAnd(String list) {
        return new Administrators(Stream.concat(Stream.of(self()), Arrays.stream(list.split("[,\\s]+")))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet()));
    }

    // The property user.name can be overridden, and is "?" for a user with no entry in /etc/passwd.
    static String self() {
        try {
            Path own = Files.createTempFile("rouse-", ".owner");
            try {
                return Files.getOwner(own).getName();
            } finally {
                Files.delete(own);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The list as {@link #selfAnd} reads it. */
    public String text() {
        return String.join(", ", new TreeSet<>(names));
    }

    boolean hasUser(UserPrincipal user) {
        return names.contains(user.getName());
    }

    boolean hasGroup(GroupPrincipal group) {
        return names.contains(GROUP + group.getName());
    }

    /** Throws {@link RouseException} unless the kernel says that the other end is an administrator. */
    void check(SocketChannel channel, String who) throws IOException {
        UnixDomainPrincipal peer = channel.getOption(ExtendedSocketOptions.SO_PEERCRED);
        if (!hasUser(peer.user()) && !hasGroup(peer.group())) {
            throw new RouseException(
                    RouseException.Kind.DENIED,
                    who + " runs as user " + peer.user().getName() + " and group "
                            + peer.group().getName()
                            + ", and neither is an administrator. Add one to pipe.administrators in etc/io.rouse.cfg.");
        }
    }
}
