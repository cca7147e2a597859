package dev.pintle.cli.core;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A mistake in how the command was called, or an outcome that must not exit with 0. The message follows {@code Error: }. */
public final class CommandException extends RuntimeException {
    public final int exitCode;

    public CommandException(String message) {
        this(message, 1);
    }

    public CommandException(String message, int exitCode) {
        super(message);
        this.exitCode = exitCode;
    }

    public CommandException(String message, Throwable cause) {
        super(message, cause);
        this.exitCode = 1;
    }

    /** A failure to read or write a file, in Go's words, which scripts may look for. */
    public static CommandException ofFile(String action, Object file, IOException cause) {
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
