package io.rouse.itests.distribution;

import static io.rouse.itests.distribution.SharedNode.NODE;
import static io.rouse.itests.distribution.SharedNode.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Programs;
import io.rouse.itests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.ObjectMapper;

/** What bin/rouse promises to scripts. */
class RouseScriptIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"it's \"so\" $HOME `x` \\n; a | b", "0010", "null", "1e3", "thé 茶 🍵", "{a,b} [c] (d) *", "@file"
            })
    void passesArgumentsUnchangedInAnyLocale(String id) throws IOException {
        Files.writeString(folder.resolve("id"), id);

        Result result = sh("""
                export LC_ALL=C
                rouse start --id "$(cat id)" reminder '{"after": "PT24H",
                    "text": "a\\\\b\\n$1"}' && rouse show --json "$(cat id)"
                """);

        List<String> lines = result.checkedOutput().lines().toList();
        assertThat(lines.get(0)).isEqualTo(id);
        assertThat(JSON.readTree(lines.get(1)).get("id").asString()).isEqualTo(id);
        assertThat(JSON.readTree(lines.get(1)).at("/input/text").asString()).isEqualTo("a\\b\n$1");
    }

    @Test
    void anEmptyArgumentArrivesAndBrokenTextIsRefused() {
        assertThat(sh("rouse list --workflow ''").error()).contains("needs a value");
        assertThat(sh("rouse start --id \"$(printf 'th\\351')\" order").error()).contains("not valid UTF-8");
    }

    @Test
    void sendsErrorsAndNotesToStandardError() {
        assertThat(sh("rouse start --id twice order >/dev/null; rouse start --id twice order"))
                .isEqualTo(new Result(0, "twice\n", "Instance twice already exists. Nothing was changed.\n"));
        assertThat(sh("rouse lsit"))
                .isEqualTo(new Result(1, "", "There is no command \"lsit\". Did you mean \"list\"?\n"));
    }

    @Test
    void worksWithItsInputClosedAndLeavesALoopsInputAlone() {
        assertThat(sh("rouse list --count --id nobody <&-")).isEqualTo(new Result(0, "0\n", ""));
        assertThat(sh("printf 'a\\nb\\n' | while read -r id; do rouse list --count --id $id; done | cat")
                        .output())
                .isEqualTo("0\n0\n");
    }

    @Test
    void usersTextCannotSteerTheTerminal() throws IOException {
        String text = "\033[2J" + Character.toString(0x9b) + Character.toString(0x202e);
        JSON.writeValue(folder.resolve("in.json").toFile(), Map.of("after", "PT24H", "text", text));
        sh("rouse start --id hostile reminder @in.json && rouse suspend hostile --reason \"$(printf '\\033]0;x\\007')\"")
                .checkedOutput();

        Result shown = sh(
                "rouse show hostile; rouse history hostile; rouse list; rouse audit; rouse show \"$(printf '\\033c')\"");
        String json = sh("rouse show --json hostile").checkedOutput();

        assertThat(shown.output() + shown.error() + json)
                .contains("\\u001b]0;x")
                .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]");
        assertThat(JSON.readTree(json).at("/input/text").asString()).isEqualTo(text);
    }

    @Test
    void readsALargePayloadFromAPipeAsAnEditorSavedIt() throws IOException {
        String text = "é".repeat(500_000);
        Files.writeString(
                folder.resolve("in.json"),
                Character.toString(0xFEFF) + "{\r\n\"after\":\"PT0S\",\r\n\"text\":\"" + text + "\"}\r\n");

        String instance =
                sh("cat in.json | rouse start --wait --json reminder -").checkedOutput();

        assertThat(JSON.readTree(instance).get("result").asString()).isEqualTo(text);
    }

    @Test
    void filesAreInTheCallersFolderAndAreNotReplacedUnasked() throws IOException {
        OPERATOR.sleepers("saved");

        sh("rouse export --id saved backup.jsonl").checkedOutput();

        Path backup = folder.resolve("backup.jsonl");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
                .isEqualTo("rw-------");
        assertThat(sh("rouse export backup.jsonl").error()).contains("--force");
        OPERATOR.ok("delete --force saved");
        assertThat(sh("rouse import backup.jsonl").checkedOutput()).contains("Imported 1 instance ");
        assertThat(sh("rouse export --id saved - | rouse import -").checkedOutput())
                .contains("Already there: 1");
        assertThat(OPERATOR.status("saved")).isEqualTo("waiting");
    }

    @Test
    void onlyTheServersUserCanReachItsSocket() throws IOException {
        assertThat(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(NODE.home().resolve("data/shell"))))
                .isEqualTo("rwx------");
    }

    @Test
    void saysSoIfTheNodeIsNotRunning() {
        try (KarafNode stopped = KarafNode.unpack()) {
            Result result = stopped.bin("rouse", "list");

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.output()).isEmpty();
            assertThat(result.error()).contains("not running").hasLineCount(1);
        }
    }

    // The script finds bin/rouse through a relative symbolic link.
    private Result sh(String script) {
        ProcessBuilder shell = NODE.script("rouse").directory(folder.toFile());
        String link = folder.relativize(Path.of(shell.command().get(0))).toString();
        shell.command("sh", "-c", "ln -sf \"$0\" rouse; PATH=$PWD:$PATH\n" + script, link);
        return Programs.run(shell, "");
    }
}
