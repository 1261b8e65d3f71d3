package io.rouse.examples.folder;

import io.rouse.spi.discovery.ConfigValues;
import io.rouse.spi.discovery.Findings;
import io.rouse.spi.discovery.StoreDefinition;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads the folder. What cannot be read, such as a half-written file, keeps its last good definition. */
final class UrlFiles {
    private static final String SUFFIX = ".url";
    private static final int LARGEST_FILE = 64 << 10;
    private static final Pattern URL = Pattern.compile("[A-Za-z][\\w+.-]+:.+");

    private final Path folder;
    private final Map<Path, StoreDefinition> lastGood = new TreeMap<>();

    UrlFiles(Path folder) {
        this.folder = folder;
    }

    Findings scan() {
        List<Findings.Problem> problems = new ArrayList<>();
        try {
            Set<Path> files = list();
            lastGood.keySet().retainAll(files);
            for (Path file : files) {
                try {
                    lastGood.put(file, read(file));
                } catch (IOException e) {
                    problems.add(new Findings.Problem(
                            file.toString(),
                            "It cannot be used: " + e.getMessage(),
                            "Save one URL in it as UTF-8, and let only administrators write it."));
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            problems.add(new Findings.Problem(
                    folder.toString(), "It cannot be listed: " + e, "Make it a folder that Rouse may read."));
        }
        return new Findings(List.copyOf(lastGood.values()), List.of(), problems);
    }

    private Set<Path> list() throws IOException {
        Set<Path> files = new TreeSet<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, "[!.]*" + SUFFIX)) {
            found.forEach(files::add);
        } catch (NoSuchFileException e) {
            // A folder that nobody has made yet defines no store.
        }
        return files;
    }

    /** No message quotes the file, since a URL may hold a password. */
    private static StoreDefinition read(Path file) throws IOException {
        if (ConfigValues.anyoneMayWrite(file)) {
            throw new IOException("every user of this machine may write it.");
        }
        if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_FILE) {
            throw new IOException("it is not a plain file of at most 64 KB.");
        }
        String url = ConfigValues.strip(Files.readString(file));
        if (!URL.matcher(url).matches()) {
            throw new IOException("it does not hold exactly one URL.");
        }
        String name = String.valueOf(file.getFileName());
        return StoreDefinition.of(name.substring(0, name.length() - SUFFIX.length()), url, file.toString());
    }
}
