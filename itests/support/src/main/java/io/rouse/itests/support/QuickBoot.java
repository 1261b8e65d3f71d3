package io.rouse.itests.support;

import java.util.List;

/** What makes the tests' many boots cheap. */
public final class QuickBoot {
    /** The optimizing compiler and the verifier take half of a boot's processor time. */
    public static final List<String> JVM_OPTIONS =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote");

    /** Reading the scripts of aliases and tab completions takes half of a login's. */
    private static final String NO_LOGIN_SCRIPTS = "-Dkaraf.shell.init.script=none";

    private QuickBoot() {}

    /** Gives any Karaf the options. */
    public static KarafNode of(KarafNode node) {
        JVM_OPTIONS.forEach(node::javaOption);
        return node.javaOption(NO_LOGIN_SCRIPTS);
    }
}
