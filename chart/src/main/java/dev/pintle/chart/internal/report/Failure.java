package dev.pintle.chart.internal.report;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Bad input. The public API turns it into a {@code ChartException}. */
public class Failure extends RuntimeException {
    private final @Nullable Position position;
    private final String helmMessage;
    private final @Nullable Diagnosis diagnosis;
    private final LimitExceeded.@Nullable Kind limit;

    public Failure(String message) {
        this(message, null, null);
    }

    public Failure(String message, @Nullable Position position) {
        this(message, position, null);
    }

    public Failure(String message, @Nullable Position position, @Nullable Throwable cause) {
        this(
                message,
                message,
                position,
                null,
                cause,
                cause instanceof Failure inner ? inner.limit : LimitExceeded.kindIn(cause));
    }

    private Failure(
            String message,
            String helmMessage,
            @Nullable Position position,
            @Nullable Diagnosis diagnosis,
            @Nullable Throwable cause,
            LimitExceeded.@Nullable Kind limit) {
        super(message, cause, false, false);
        this.position = position;
        this.helmMessage = helmMessage;
        this.diagnosis = diagnosis;
        this.limit = limit;
    }

    /** A file that could not be read. */
    public static Failure reading(Path file, IOException cause) {
        return ofFile("open", file, cause);
    }

    public static Failure writing(Path file, IOException cause) {
        return ofFile("write", file, cause);
    }

    private static Failure ofFile(String action, Path file, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "no such file or directory"
                : cause instanceof AccessDeniedException
                        ? "permission denied"
                        : cause instanceof FileAlreadyExistsException
                                ? "not a directory"
                                : cause instanceof FileSystemException other ? other.getReason() : cause.getMessage();
        return new Failure(GoString.of(action + " " + file + ": " + reason), null, cause);
    }

    public @Nullable Position position() {
        return position;
    }

    /** The same failure, after a few words on what was being done. */
    public Failure during(String activity) {
        return new Failure(
                activity + ": " + getMessage(), activity + ": " + helmMessage, position, diagnosis, getCause(), limit);
    }

    /** For a message that says more than Helm's. Lint prints failures on standard output, so it needs Helm's own. */
    public Failure thatHelmWords(String exactly) {
        return new Failure(getMessage(), exactly, position, diagnosis, getCause(), limit);
    }

    /** The same failure, at the place that the diagnosis names. */
    public Failure explainedBy(Diagnosis found) {
        return new Failure(getMessage(), helmMessage, found.site().position(), found, getCause(), limit);
    }

    /** The same failure, with other words for everything. */
    public Failure reworded(
            UnaryOperator<String> words, @Nullable Diagnosis newDiagnosis, @Nullable Throwable newCause) {
        return new Failure(
                words.apply(getMessage()), words.apply(helmMessage), position, newDiagnosis, newCause, limit);
    }

    public @Nullable Diagnosis diagnosis() {
        return diagnosis;
    }

    /** Of the limit that caused it, if one did. Masking secrets may have replaced the cause. */
    public LimitExceeded.@Nullable Kind limit() {
        return limit;
    }

    public String helmMessage() {
        return helmMessage;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
