package dev.pintle.support.internal.process;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/** Finds and reads the files that a configuration names, and fails in words for a user. */
public final class LocalFiles {
    private LocalFiles() {}

    public static Path resolve(Path folder, String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new OperationFailure("invalid file name: " + e.getReason(), e);
        }
    }

    /** One char per byte. */
    public static String read(Path file) {
        return GoString.of(readBytes(file));
    }

    public static byte[] readBytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new OperationFailure("open " + file + ": " + reason(e), e);
        }
    }

    private static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or directory";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return requireNonNullElse(reason, "cannot be read").toLowerCase(Locale.ROOT);
    }
}
