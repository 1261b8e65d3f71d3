package io.rouse.discovery.webconfig.internal;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the files that connection strings name. */
final class DataFiles {
    private static final Pattern DATA_DIRECTORY = Pattern.compile("^\\|DataDirectory\\|", Pattern.CASE_INSENSITIVE);

    private DataFiles() {}

    static boolean dependsOnApplication(String written) {
        return DATA_DIRECTORY.matcher(written).find();
    }

    /** Empty unless the file is inside the tree. */
    static Optional<Path> find(String written, Tree tree, Path folder) {
        String path = DATA_DIRECTORY.matcher(written).replaceFirst("App_Data/").replaceFirst("^~[/\\\\]", "");
        try {
            // Off Windows, C:\data\orders.db would pass for a relative path.
            return path.contains(":") && !Path.of(path).isAbsolute()
                    ? Optional.empty()
                    : tree.follow(folder, path, step -> {});
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
