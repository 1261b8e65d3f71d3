package io.rouse.spi.discovery;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads a configuration that Karaf has loaded from a file of {@code etc/}, as people save and type them. */
public final class ConfigValues {
    private static final String FILE_KEY = "felix.fileinstall.filename";
    private static final Pattern FRAMEWORK_KEY =
            Pattern.compile("(service|component|osgi|felix|org\\.apache\\.karaf)\\..*");
    // The mark as it reads in UTF-8 and in Latin-1.
    private static final Pattern BYTE_ORDER_MARK = Pattern.compile("^(\uFEFF|\u00EF\u00BB\u00BF)");

    private ConfigValues() {}

    /**
     * The keys that the file itself gives a value, with no space around either.
     *
     * @param inAnyCase is asked of each key in lower case, and says whether to take it so
     */
    public static Map<String, String> tidy(Map<String, ?> values, Predicate<String> inAnyCase) {
        Map<String, String> tidy = new HashMap<>();
        values.forEach((typed, value) -> {
            String key = strip(typed);
            String lower = key.toLowerCase(Locale.ROOT);
            String text = String.valueOf(value).strip();
            // After a byte-order mark, a comment on the first line reads as a key.
            boolean comment = key.isEmpty() || key.startsWith("#") || key.startsWith("!");
            if (!comment && !text.isEmpty() && !FRAMEWORK_KEY.matcher(key).matches()) {
                tidy.put(inAnyCase.test(lower) ? lower : key, text);
            }
        });
        return tidy;
    }

    /** The text without a byte-order mark or space around it. */
    public static String strip(String text) {
        return BYTE_ORDER_MARK.matcher(text).replaceFirst("").strip();
    }

    /** Where the configuration came from, if from a file. */
    public static Optional<Path> file(Map<String, ?> values) {
        return Optional.ofNullable(values.get(FILE_KEY)).map(uri -> Path.of(URI.create(uri.toString())));
    }

    /** Whether every user of this machine may write the file. */
    public static boolean anyoneMayWrite(Path file) throws IOException {
        try {
            PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            return view != null && view.readAttributes().permissions().contains(PosixFilePermission.OTHERS_WRITE);
        } catch (NoSuchFileException e) {
            return false; // It has just been deleted, and its configuration will follow.
        }
    }
}
