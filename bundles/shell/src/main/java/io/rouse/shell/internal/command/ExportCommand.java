package io.rouse.shell.internal.command;

import io.rouse.api.operator.Filter;
import io.rouse.api.operator.Transfer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = {
            "Writes one store's instances, with their journals, as lines of JSON.",
            "With no filter but --store, it writes the schedules too."
        },
        footer = "  workflow:export backup.jsonl")
final class ExportCommand extends TransferCommand {
    @Parameters(paramLabel = "FILE", description = "The file to write, or - for standard output.")
    String name = "";

    @Option(names = "--move", description = "Also end them here, so that they go on only where they are imported.")
    boolean move;

    @Option(names = "--again", description = "With --move, also write what earlier moves took, if their file is lost.")
    boolean again;

    @Option(names = "--force", description = "Replace the file if it exists.")
    boolean force;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    void run(Call call) {
        Filter filter = filters.filter();
        Transfer.Mode mode = Transfer.Mode.of(move, again);
        Function<OutputStream, Transfer.Summary> export = out -> call.transfer().export(filter, mode, out);
        Transfer.Summary summary;
        if (name.equals(Inputs.STANDARD_STREAM)) {
            call.out().keepBare();
            summary = write(call.console().out(), export);
            call.out().note(sentence("Exported", summary, "from"));
        } else {
            Path file = Inputs.path(name, call.console());
            summary = save(file, export);
            call.out().value(summary, sentence("Exported", summary, "from") + " They are in " + file + ".");
        }
        if (summary.present() > 0) {
            call.out()
                    .warn(List.of("Left out, because an earlier move took them: " + summary.present()
                            + ". If its file is lost and was never imported, add --again."));
        }
        check(call.out(), summary);
    }

    // The file appears whole and durable or not at all, and only its owner can read it.
    private Transfer.Summary save(Path file, Function<OutputStream, Transfer.Summary> export) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                throw invalid(file + " is not a plain file. Name one, or use - and a pipe.");
            } else if (!force) {
                throw invalid(file + " exists. Choose another name, or add --force to replace it.");
            }
        }
        try {
            Path draft = Files.createTempFile(file.resolveSibling("."), ".rouse-export-", null);
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                Transfer.Summary summary = write(Channels.newOutputStream(channel), export);
                channel.force(true);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                flushFolderOf(file);
                return summary;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Inputs.unusable("write", file, e);
        }
    }

    /** Only POSIX has a way to do it. */
    private static void flushFolderOf(Path file) throws IOException {
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
                folder.force(true);
            }
        }
    }

    private static Transfer.Summary write(OutputStream target, Function<OutputStream, Transfer.Summary> export) {
        try {
            OutputStream out = new BufferedOutputStream(target);
            Transfer.Summary summary = export.apply(out);
            out.flush();
            return summary;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
