package io.rouse.itests.distribution;

import static io.rouse.itests.distribution.SharedNode.NODE;
import static io.rouse.itests.distribution.SharedNode.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Each command, through the Karaf shell. */
class ShellIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            start --id bad remindr                                  | Did you mean "reminder"?
            start --id bad --store nowhere order                    | nowhere
            start --id bad reminder '{"after":"PT1S"}'              | text
            start --id bad reminder '{"after":"soon","text":"a"}'   | soon
            start --id bad reminder '{"after":'                     | JSON
            start --id bad reminder {"after":"PT1S","text":"a"}     | single quotes
            start --id bad --after 5 order                          | not a duration
            start --id bad --timeout soon order                     | not a duration
            start --id bad order $unset                             | not set
            start --id bad order @missing.json                      | no file
            start --id bad                                          | WORKFLOW
            start --id '' order                                     | id
            show bad                                                | bad
            show one two                                            | one argument too many
            history bad                                             | bad
            signal bad approve                                      | bad
            suspend bad                                             | bad
            suspend                                                 | --all
            suspend bad --status waiting                            | either
            terminate --workflow '' --yes                           | needs a value
            resume --all --reason error                             | --suspended-by error
            list --status wating                                    | Did you mean "waiting"?
            list --stauts waiting                                   | Did you mean "--status"?
            list --limit many                                       | --limit
            list --limit 0                                          | --limit
            list --created-after whenever                           | not a time
            list --cursor nonsense                                  | cursor
            schedule bad 'every day' order                          | cron
            jobs bad                                                | bad
            commands --retry bad                                    | bad
            disable bad                                             | bad
            forget default                                          | default
            """)
    void badInputGetsOneClearLineAndStoresNothing(String command, String cause) {
        assertThat(OPERATOR.error(command)).contains(cause);
        assertThat(OPERATOR.count("--id bad")).isZero();
    }

    @Test
    void everyCommandHasHelpWithAnExampleAndIsInTheManual() throws IOException {
        String manual = Files.readString(Build.root().resolve("docs/shell.md"));
        List<String> verbs = NODE.bin("rouse", "help")
                .checkedOutput()
                .lines()
                .skip(1)
                .map(line -> line.replaceFirst(" .*", ""))
                .toList();

        assertThat(verbs).contains("start", "doctor").allSatisfy(verb -> {
            assertThat(OPERATOR.ok(verb + " --help"))
                    .contains("--json", "Example:\n  workflow:" + verb)
                    .doesNotContain("\033");
            assertThat(manual).containsPattern("`" + verb + "[ `]");
        });
    }

    @Test
    void startPrintsTheIdAndASecondStartChangesNothing() {
        assertThat(OPERATOR.ok("start --id 007 reminder " + Operator.LONG_SLEEP))
                .isEqualTo("007");

        assertThat(OPERATOR.ok("start --id 007 order")).contains("already exists");
        assertThat(OPERATOR.json("start --id 007 order").get("created").asBoolean())
                .isFalse();
        assertThat(OPERATOR.json("show 007").get("workflow").asString()).isEqualTo("reminder");
    }

    @Test
    void startCanWaitForTheResult() {
        JsonNode instance = OPERATOR.json("start --wait reminder '{\"after\":\"PT0.2S\",\"text\":\"thé\"}'");

        assertThat(instance.propertyNames())
                .contains("id", "workflow", "version", "status", "reason", "result", "node");
        assertThat(instance.get("status").asString()).isEqualTo("completed");
        assertThat(instance.get("result").asString()).isEqualTo("thé");
        assertThat(instance.at("/input/after").asString()).isEqualTo("PT0.2S");
        assertThat(Instant.parse(instance.get("created").asString()))
                .isBefore(Instant.parse(instance.get("updated").asString()));
    }

    @Test
    void aWaitFailsIfTheInstanceDoesOrTheTimeIsUp() {
        Result declined = NODE.run("workflow:start --wait order '{\"cents\":2000000}'");
        Result slow = NODE.run("workflow:start --timeout 100ms order");

        assertThat(declined.status()).isEqualTo(1);
        assertThat(declined.output()).contains("failed", "over the card's limit");
        assertThat(slow.status()).isEqualTo(1);
        assertThat(slow.output()).contains("goes on");
    }

    @Test
    void anInstanceThatAnErrorSuspendsEndsTheWaitAndCanBeVerifiedMigratedAndRetried(@TempDir Path folder)
            throws IOException {
        NODE.deploy(GatedBundle.version(1));
        OPERATOR.awaitHost("gated", "stopped");
        Files.createFile(folder.resolve("bug"));
        Result wait = NODE.run("workflow:start --wait --id buggy gated " + GatedBundle.input(folder));
        assertThat(wait.status()).isEqualTo(1);
        assertThat(wait.output()).contains("suspended by an error", "a bug");
        assertThat(OPERATOR.column("list --workflow gated --reason error", "id"))
                .containsExactly("buggy");

        NODE.deploy(GatedBundle.version(2));
        OPERATOR.awaitValue(() -> OPERATOR.column("versions gated", "version"), List.of("1", "2"));
        assertThat(OPERATOR.column("versions gated --pin 1", "current")).containsExactly("true", "false");
        assertThat(OPERATOR.column("versions gated --unpin", "current")).containsExactly("false", "true");
        assertThat(OPERATOR.json("verify --workflow gated --against 2")
                        .get("passed")
                        .asInt())
                .isEqualTo(1);
        OPERATOR.ok("migrate --id buggy --to 2");

        Files.move(folder.resolve("bug"), folder.resolve("open"));
        OPERATOR.ok("retry buggy --from first");
        OPERATOR.ok("signal buggy ask '\"\"'");
        OPERATOR.awaitStatus("buggy", "completed");
        assertThat(OPERATOR.json("show buggy").get("result").asString()).isEqualTo("v2");
        assertThat(GatedBundle.runs(folder, "first")).isEqualTo(2);
    }

    @Test
    void aSignalFindsItsInstanceByAnAttributeAndCountsOncePerKey() {
        OPERATOR.ok("start --id keyed --attribute invoice=2027-17 reminder " + Operator.LONG_SLEEP);
        String signal = "signal --workflow reminder --by invoice --key k1 2027-17 paid";

        assertThat(OPERATOR.json(signal).get("accepted").asBoolean()).isTrue();
        assertThat(OPERATOR.json(signal).get("accepted").asBoolean()).isFalse();
        assertThat(OPERATOR.column("history keyed", "name")).containsOnlyOnce("paid");
    }

    @Test
    void listsPageCountAndGroup() {
        OPERATOR.sleepers("page-1", "page-2", "page-3");
        OPERATOR.ok("suspend page-1");

        String first = OPERATOR.ok("list --prefix page- --limit 2");
        assertThat(first).contains("page-3", "page-2").doesNotContain("page-1");
        String cursor = first.substring(first.lastIndexOf(' ') + 1);
        assertThat(OPERATOR.column("list --prefix page- --cursor " + cursor, "id"))
                .containsExactly("page-1");
        assertThat(OPERATOR.count("--PREFIX page- --Status WAITING --created-after 1h --due-before 2d"))
                .isEqualTo(2);
        assertThat(OPERATOR.json("list --prefix page- --group-by status").get("groups"))
                .hasToString("{\"suspended\":1,\"waiting\":2}");
    }

    @Test
    void aListInJsonIsWholeUnlessItIsLimited() {
        IntStream.range(0, 51).forEach(n -> OPERATOR.ok("start --id whole-" + n + " reminder " + Operator.LONG_SLEEP));

        assertThat(OPERATOR.json("list --prefix whole-")).hasSize(51);
        assertThat(OPERATOR.json("list --prefix whole- --limit 2")).hasSize(2);
        assertThat(OPERATOR.ok("list --prefix whole-")).contains("There are more");
        OPERATOR.ok("delete --force --yes --prefix whole-");
    }

    @Test
    void anOptionAfterAnIdIsStillAnOption() {
        OPERATOR.sleepers("spared");

        assertThat(OPERATOR.ok("terminate spared --dry-run")).contains("Nothing was changed");

        assertThat(OPERATOR.status("spared")).isEqualTo("waiting");
    }

    @Test
    void eachIdGetsItsOutcomeAndOneRefusalFailsTheCommand() {
        OPERATOR.sleepers("each-1", "each-2");
        OPERATOR.ok("suspend --no-wait each-1");
        OPERATOR.awaitStatus("each-1", "suspended");

        Result result = NODE.run("workflow:suspend --json each-1 each-nobody each-2");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output().strip())
                .containsSubsequence("\"unchanged\"", "\"refused\"", "\"done\"")
                .endsWith("]");
        assertThat(OPERATOR.column("audit --id each-2 --by operator", "action")).contains("suspend");
    }

    @Test
    void destructiveWorkByFilterNeedsAYes() {
        OPERATOR.sleepers("doomed-1", "doomed-2");

        assertThat(OPERATOR.error("terminate --prefix doomed-")).contains("2 instances", "--yes");
        assertThat(OPERATOR.json("terminate --prefix doomed- --dry-run")
                        .get("total")
                        .asInt())
                .isEqualTo(2);
        assertThat(OPERATOR.count("--prefix doomed- --status waiting")).isEqualTo(2);

        String job = OPERATOR.json("terminate --prefix doomed- --yes --no-wait")
                .get("id")
                .asString();
        assertThat(OPERATOR.json("jobs --wait " + job).get("done").asInt()).isEqualTo(2);
        assertThat(OPERATOR.column("jobs", "id")).contains(job);

        assertThat(OPERATOR.error("purge --prefix doomed- --older-than now")).contains("--yes");
        OPERATOR.ok("purge --prefix doomed- --older-than 1h --yes");
        assertThat(OPERATOR.count("--prefix doomed-")).isEqualTo(2);
        OPERATOR.ok("purge --prefix doomed- --older-than now --yes");
        assertThat(OPERATOR.count("--prefix doomed-")).isZero();
    }

    @Test
    void schedulesAreAddedPausedTriggeredAndDeleted() {
        OPERATOR.ok("schedule --zone Europe/Berlin yearly '0 3 1 7 *' reminder '{\"after\":\"PT0S\",\"text\":\"a\"}'");

        assertThat(OPERATOR.json("schedules yearly").get("next").asString()).endsWith("-07-01T01:00:00Z");
        assertThat(OPERATOR.json("schedule-pause yearly").get("paused").asBoolean())
                .isTrue();
        assertThat(OPERATOR.json("schedule-resume yearly").get("paused").asBoolean())
                .isFalse();
        OPERATOR.awaitStatus("'" + OPERATOR.ok("schedule-trigger yearly") + "'", "completed");
        OPERATOR.ok("schedule-delete yearly");
        assertThat(OPERATOR.json("schedules")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"drain, drain --undo", "disable default, enable default"})
    void workWaitsWhileTheNodeOrItsApplicationIsOff(String off, String on) {
        OPERATOR.ok(off);
        String id;
        try {
            id = OPERATOR.ok("start reminder '{\"after\":\"PT0S\",\"text\":\"a\"}'");
            OPERATOR.awaitHost("reminder", "stopped");
            assertThat(OPERATOR.status(id)).isEqualTo("runnable");
        } finally {
            OPERATOR.ok(on);
        }
        OPERATOR.awaitStatus(id, "completed");
    }

    @Test
    void aHealthyNodeShowsItsParts() {
        OPERATOR.ok("recycle default");

        assertThat(OPERATOR.json("stores").get(0).propertyNames()).contains("name", "state", "database", "source");
        assertThat(OPERATOR.column("nodes", "state")).containsExactly("live");
        assertThat(OPERATOR.column("plugins", "kind")).contains("store", "control", "transport", "discovery");
        assertThat(OPERATOR.stateOf("applications", "name", "default")).isEqualTo("enabled");
        assertThat(OPERATOR.ok("commands --failed")).isEqualTo("No command has failed.");
        assertThat(OPERATOR.ok("doctor")).isEqualTo("No trouble found.");
    }

    @Test
    void theCommandsStayWhileCoreIsAway() {
        NODE.ok("bundle:stop io.rouse.core");
        try {
            assertThat(OPERATOR.error("list")).contains("core is not running");
            assertThat(OPERATOR.ok("list --help")).contains("--status");
        } finally {
            NODE.ok("bundle:start io.rouse.core");
        }
        NODE.awaitSuccess("workflow:start --wait reminder '{\"after\":\"PT0S\",\"text\":\"back\"}'");
    }
}
