package io.rouse.itests.support;

import java.util.List;

/** What makes the tests' many boots cheap. */
public final class QuickBoot {
    /** The optimizing compiler and the verifier take half of a boot's processor time. */
    public static final List<String> JVM_OPTIONS =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote");

    /** Parsing tab completions takes a third of a login's. */
    private static final String NO_COMPLETIONS = "-Dkaraf.shell.init.script=shell.init.script";

    private QuickBoot() {}

    /** Gives any Karaf the options. */
    public static KarafNode of(KarafNode node) {
        JVM_OPTIONS.forEach(node::javaOption);
        return node.javaOption(NO_COMPLETIONS);
    }
}
