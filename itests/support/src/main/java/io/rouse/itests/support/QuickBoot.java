package io.rouse.itests.support;

import java.nio.file.Files;
import java.nio.file.Path;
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

    /** A node that also maps the classes that an earlier one has parsed. */
    static KarafNode sharingClasses() {
        return copy(Trained.PRISTINE).javaOption("-XX:SharedArchiveFile=" + Trained.CLASSES);
    }

    // It takes a quarter of the time that unpacking does.
    private static KarafNode copy(KarafNode original) {
        KarafNode node = new KarafNode();
        Programs.run("cp", "-a", original.home().toString(), node.home().toString())
                .checkedOutput();
        return of(node).javaOption("-Xlog:cds*=off");
    }

    private static final class Trained {
        static final KarafNode PRISTINE = KarafNode.asShipped();
        static final Path CLASSES = PRISTINE.home().resolveSibling("classes.jsa");

        static {
            // Java shares no classes while a module is patched. Karaf's patches let bundles supply XML parsers.
            Path script = PRISTINE.home().resolve("bin/karaf");
            Unchecked.run(() -> Files.writeString(
                    script, Files.readString(script).replaceAll(".*--.*org\\.apache\\.karaf\\.specs.*\n", "")));
            try (KarafNode first = copy(PRISTINE).javaOption("-XX:ArchiveClassesAtExit=" + CLASSES)) {
                first.start().ok("feature:install rouse-examples");
                first.awaitSuccess("workflow:start --wait reminder '{\"after\":\"PT0S\",\"text\":\"tea\"}'");
                first.stop();
            }
        }
    }
}
