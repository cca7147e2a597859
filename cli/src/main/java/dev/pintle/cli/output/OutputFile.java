package dev.pintle.cli.output;

import static java.util.Objects.requireNonNull;

import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** Writes a file of a command's output. */
public final class OutputFile {
    private OutputFile() {}

    /** Writes to a file that the user has named. A link is followed, and a pipe or a device is written to, not replaced. */
    public static void write(String name, byte[] content, Invocation invocation) {
        Path file = invocation.path(name);
        try {
            if (name.equals("/dev/stdout")) {
                invocation.out().write(content);
                invocation.out().flush();
            } else if (name.equals("/dev/stderr")) {
                invocation.err().write(content);
            } else if (!Files.isRegularFile(file) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                // That includes a link to a file that is yet to be made.
                Files.write(file, content);
            } else {
                replace(Files.exists(file) ? file.toRealPath() : file, content);
            }
        } catch (IOException e) {
            throw CommandException.ofFile("write", name, e);
        }
    }

    /** Puts a file in the place of whatever has its name, in one step. */
    public static void replace(String name, byte[] content, Invocation invocation) {
        try {
            replace(invocation.path(name), content);
        } catch (IOException e) {
            throw CommandException.ofFile("write", name, e);
        }
    }

    private static void replace(Path file, byte[] content) throws IOException {
        Path draft = file.resolveSibling(".pintle-" + UUID.randomUUID());
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        try {
            writeWithModeOf(file, draft, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Until it has the mode of the file that it replaces, only its owner can open the draft. */
    private static void writeWithModeOf(Path file, Path draft, byte[] content) throws IOException {
        if (Files.isRegularFile(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.setPosixFilePermissions(Files.write(draft, content), Files.getPosixFilePermissions(file));
        } else {
            Files.write(draft, content);
        }
    }
}
