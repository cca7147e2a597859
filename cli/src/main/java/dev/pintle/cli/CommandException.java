package dev.pintle.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A mistake in how the command was called. The message follows {@code Error: }. */
final class CommandException extends RuntimeException {
    CommandException(String message) {
        super(message);
    }

    CommandException(String message, Throwable cause) {
        super(message, cause);
    }

    /** In Go's words, which scripts may look for. */
    static CommandException ofFile(String action, Object file, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "no such file or directory"
                : cause instanceof AccessDeniedException
                        ? "permission denied"
                        : cause instanceof FileAlreadyExistsException
                                ? "not a directory"
                                : cause instanceof FileSystemException other ? other.getReason() : cause.getMessage();
        return new CommandException(action + " " + file + ": " + reason, cause);
    }
}
