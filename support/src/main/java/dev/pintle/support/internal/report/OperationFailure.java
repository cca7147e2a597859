package dev.pintle.support.internal.report;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that the user has to hear about. Each module's public API turns it into its own exception. */
public class OperationFailure extends RuntimeException implements FailureKind.Known {
    private final FailureKind ownKind;
    private final transient List<Throwable> parts;

    public OperationFailure(String message) {
        this(message, null);
    }

    public OperationFailure(String message, @Nullable Throwable cause) {
        this(FailureKind.OTHER, message, cause);
    }

    public OperationFailure(FailureKind kind, String message) {
        this(kind, message, null);
    }

    /** With {@link FailureKind#OTHER}, the kind is that of the cause. */
    public OperationFailure(FailureKind kind, String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.ownKind = kind;
        this.parts = List.of();
    }

    /** For a failure that sums up others. They take the place of the cause in {@link #reasons}. */
    public OperationFailure(String message, @Nullable Throwable cause, List<? extends Throwable> parts) {
        super(message, cause, false, false);
        this.ownKind = FailureKind.OTHER;
        this.parts = List.copyOf(parts);
    }

    /** Several failures as one, with their messages after the introduction. */
    public static OperationFailure joining(String introduction, Collection<OperationFailure> failures) {
        return new OperationFailure(
                failures.stream().map(OperationFailure::getMessage).collect(Collectors.joining("; ", introduction, "")),
                null,
                List.copyOf(failures));
    }

    /** The failure and all that lie behind it, outermost first. */
    public static Stream<Throwable> withAllReasons(Throwable failure) {
        Stream<Throwable> reasons =
                failure instanceof OperationFailure known ? known.reasons() : Stream.ofNullable(failure.getCause());
        return Stream.concat(Stream.of(failure), reasons.flatMap(OperationFailure::withAllReasons));
    }

    private Stream<Throwable> reasons() {
        return parts == null || parts.isEmpty() ? Stream.ofNullable(getCause()) : parts.stream();
    }

    @Override
    public FailureKind failureKind() {
        return reasons().map(FailureKind::of).reduce(ownKind, FailureKind::or);
    }

    /** The same failure, after a few words on what was being done. */
    public OperationFailure during(String activity) {
        return new OperationFailure(activity + ": " + getMessage(), this);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
