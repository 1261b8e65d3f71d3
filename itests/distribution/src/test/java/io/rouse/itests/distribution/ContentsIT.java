package io.rouse.itests.distribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.KarafNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The bill of materials and the notices describe what the archive holds. */
class ContentsIT {
    /** By a pattern of a licence's name, words from near its end, which a mere reference to it lacks. */
    private static final Map<String, String> LATE_WORDS = Map.of(
            "Apache|ALv2", "END OF TERMS AND CONDITIONS",
            "BSD|Eclipse Distribution", "POSSIBILITY OF SUCH DAMAGE",
            "CDDL", "RESPONSIBILITY FOR CLAIMS",
            "Eclipse Public", "Form of Secondary Licenses Notice",
            "MIT|Bouncy Castle", "OTHER DEALINGS IN THE SOFTWARE");

    @AutoClose
    private static final KarafNode UNPACKED = KarafNode.asShipped();

    @Test
    void theBillOfMaterialsListsEveryJarAndNoOther() throws Exception {
        Map<String, String> listed = new HashMap<>();
        for (JsonNode component : components()) {
            for (JsonNode hash : component.path("hashes")) {
                if (hash.get("alg").asString().equals("SHA-256")) {
                    listed.put(hash.get("content").asString(), coordinates(component));
                }
            }
        }
        Map<String, String> held = jarsByChecksum();

        assertThat(listed).hasSize(components().size());
        assertThat(onlyIn(held, listed))
                .as("to add to karaf-assembly/contents/pom.xml")
                .isEmpty();
        assertThat(onlyIn(listed, held))
                .as("to remove from karaf-assembly/contents/pom.xml")
                .isEmpty();
    }

    @Test
    void theNoticesGiveTheLicenceOfEveryLibrary() throws IOException {
        List<String> paragraphs = notices();

        assertThat(components())
                .filteredOn(component -> !component.get("group").asString().equals("io.rouse"))
                .isNotEmpty()
                .allSatisfy(library -> assertThat(paragraphs)
                        .filteredOn(paragraph -> paragraph.startsWith(coordinates(library) + "\n"))
                        .singleElement()
                        .asString()
                        .containsPattern("Licence: \\w"));
        assertThat(UNPACKED.home().resolve("LICENSE")).content().contains("Apache License");
        assertThat(paragraphs).noneMatch(paragraph -> paragraph.startsWith("io.rouse:"));
    }

    @Test
    void everyLicenceStandsInFullWhereTheNoticesSay() throws IOException {
        List<String> libraries = notices().stream()
                .filter(paragraph -> paragraph.contains("Licence: "))
                .toList();

        assertThat(libraries).isNotEmpty().allSatisfy(library -> {
            String text = textUnder(values(library, "Text").get(0));
            for (String licence : values(library, "Licence")) {
                assertThat(LATE_WORDS).as("the text of %s", licence).anySatisfy((name, words) -> {
                    assertThat(licence).containsPattern(name);
                    assertThat(text.contains(words)).isTrue();
                });
            }
        });
        assertThat(textUnder("licenses/apache-karaf"))
                .contains(
                        "This product includes software developed at", "Legion of the Bouncy Castle", "name of JLine");
        assertThat(textUnder("licenses/org.apache.karaf.main")).contains("QOS.ch");
        assertThat(textUnder("licenses/pax-logging-logback")).contains("Eclipse Public License", "jury trial");
    }

    private static List<String> notices() throws IOException {
        return List.of(
                Files.readString(UNPACKED.home().resolve("THIRD-PARTY.txt")).split("\n\n", -1));
    }

    private static List<String> values(String paragraph, String label) {
        return Pattern.compile(label + ": ([^<\n]+)")
                .matcher(paragraph)
                .results()
                .map(line -> line.group(1))
                .toList();
    }

    /** Of a file, or of all files in a folder, on one line. */
    private static String textUnder(String path) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(UNPACKED.home().resolve(path))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                text.append(Files.readString(file, ISO_8859_1));
            }
        }
        return text.toString().replaceAll("[\\s|]+", " ");
    }

    private static JsonNode components() throws IOException {
        return new ObjectMapper()
                .readTree(UNPACKED.home().resolve("sbom.cdx.json").toFile())
                .get("components");
    }

    private static String coordinates(JsonNode component) {
        return component.get("group").asString() + ":" + component.get("name").asString() + ":"
                + component.get("version").asString();
    }

    /** Also the jars that ride inside others. */
    private static Map<String, String> jarsByChecksum() throws IOException, NoSuchAlgorithmException {
        Map<String, String> jars = new HashMap<>();
        try (Stream<Path> files = Files.walk(UNPACKED.home())) {
            for (Path jar :
                    files.filter(file -> file.toString().endsWith(".jar")).toList()) {
                String name = UNPACKED.home().relativize(jar).toString();
                jars.put(checksum(Files.readAllBytes(jar)), name);
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    for (ZipEntry entry : Collections.list(zip.entries())) {
                        if (entry.getName().endsWith(".jar")) {
                            jars.put(checksum(zip.getInputStream(entry).readAllBytes()), name + "!" + entry);
                        }
                    }
                }
            }
        }
        return jars;
    }

    private static String checksum(byte[] content) throws NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    }

    private static List<String> onlyIn(Map<String, String> these, Map<String, String> those) {
        return these.keySet().stream()
                .filter(checksum -> !those.containsKey(checksum))
                .map(these::get)
                .toList();
    }
}
