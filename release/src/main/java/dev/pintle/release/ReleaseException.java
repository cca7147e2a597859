package dev.pintle.release;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.Explanation;
import dev.pintle.chart.PintleException;
import dev.pintle.chart.internal.masking.SecretValues;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.objects.KnownSecrets;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.support.internal.concurrent.TimeLimit;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operation on a release that was refused or has failed. The message keeps the phrases of Helm's. */
public class ReleaseException extends PintleException {
    /** What a caller can act on. Later versions may tell more apart. */
    public enum Reason {
        /** There is no such release, or no such revision of it. */
        NOT_FOUND,
        /** An install wants a name that a release has. */
        NAME_IN_USE,
        /** Another operation holds the release. */
        IN_PROGRESS,
        /** The server does not answer, or does not let the user in. */
        UNREACHABLE,
        /** The preflight has shown that the server would reject an object, so no revision was made. */
        REJECTED,
        /** A change had begun, and its revision has failed. */
        ROLLOUT_FAILED,
        OTHER
    }

    private final Reason reason;
    private final Kind kind;
    private final @Nullable String release;
    private final @Nullable String namespace;
    private final @Nullable Integer revision;
    private final boolean rolledBack;
    private final transient List<ObjectId> objects = new ArrayList<>();
    private final transient Set<Remedy> remedies = EnumSet.noneOf(Remedy.class);
    private final transient List<Explanation> explanations = new ArrayList<>();

    ReleaseException(String message, @Nullable Throwable cause) {
        this(Reason.OTHER, Kind.OTHER, message, cause, null);
    }

    private ReleaseException(
            Reason reason, Kind kind, String message, @Nullable Throwable cause, @Nullable OperationWiring operation) {
        super(message, cause);
        this.reason = reason;
        this.kind = kind;
        this.release = operation == null || operation.release.isEmpty() ? null : operation.release;
        this.namespace = operation == null ? null : operation.cluster.namespace();
        this.revision = operation == null || operation.events.revision().isEmpty()
                ? null
                : operation.events.revision().getAsInt();
        this.rolledBack = operation != null && operation.events.isUndone();
    }

    /** Runs the machinery outside any operation, and gives its failures their public form. */
    static <T> T guard(Supplier<T> work) {
        return guard(work, null);
    }

    static <T> T guard(Supplier<T> work, @Nullable OperationWiring operation) {
        KnownSecrets secrets = operation == null ? new KnownSecrets() : operation.secrets;
        try {
            return work.get();
        } catch (OperationFailure e) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException(secrets.mask(e.getMessage()));
            }
            throw of(e, ApiFailure.meansUnreachable(e) ? Reason.UNREACHABLE : reasonOf(e), secrets.all(), operation);
        } catch (ReleaseFailure.Fatal e) {
            throw of(e, reasonOf(e), secrets.all(), operation);
        } catch (GoError | LimitExceeded e) {
            throw new ReleaseException(
                    Reason.OTHER,
                    Kind.OTHER,
                    secrets.mask(GoString.text(String.valueOf(e.getMessage()))),
                    secrets.all().maskChain(e),
                    operation);
        }
    }

    private static ReleaseException of(
            RuntimeException failure, Reason reason, SecretValues secrets, @Nullable OperationWiring operation) {
        boolean isUnreachable = reason == Reason.UNREACHABLE;
        ReleaseException exception = new ReleaseException(
                reason,
                Kind.valueOf(FailureKind.of(failure).name()),
                (isUnreachable ? "kubernetes cluster unreachable: " : "")
                        + secrets.mask(String.valueOf(failure.getMessage())),
                secrets.maskChain(failure),
                operation);
        ObjectFailure.objectsBehind(failure).map(ObjectId::of).distinct().forEach(exception.objects::add);
        for (Throwable cause = failure; cause != null && !isUnreachable; cause = cause.getCause()) {
            remedyFor(cause).ifPresent(exception.remedies::add);
            if (cause instanceof RejectedObjects rejected) {
                rejected.rejections().forEach(each -> remedyFor(each.reason()).ifPresent(exception.remedies::add));
                // Explaining renders again, with lookups, so the deadline holds for it too.
                TimeLimit limit = operation == null ? new TimeLimit(Optional.empty()) : operation.timeLimit;
                limit.inTimeLeft(rejected::explain).ifPresent(exception.explanations::addAll);
            }
        }
        return exception;
    }

    private static Reason reasonOf(@Nullable Throwable failure) {
        if (!(failure instanceof ReleaseFailure known)) {
            return failure == null ? Reason.OTHER : reasonOf(failure.getCause());
        }
        return switch (known.kind()) {
            case NOT_FOUND -> Reason.NOT_FOUND;
            case NAME_IN_USE -> Reason.NAME_IN_USE;
            case IN_PROGRESS -> Reason.IN_PROGRESS;
            case ROLLOUT_FAILED -> Reason.ROLLOUT_FAILED;
            case REJECTED -> Reason.REJECTED;
            case BAD_CLUSTER_ACCESS -> Reason.UNREACHABLE;
            case OBJECT_NOT_OWNED, NEEDS_CLIENT_SIDE, NEEDS_SERVER_SIDE, NEEDS_RECREATION, NEEDS_NAMESPACE ->
                Reason.OTHER;
        };
    }

    static Optional<Remedy> remedyFor(Throwable failure) {
        if (failure instanceof ReleaseFailure known) {
            return switch (known.kind()) {
                case OBJECT_NOT_OWNED -> Optional.of(Remedy.TAKE_OWNERSHIP);
                case NEEDS_CLIENT_SIDE -> Optional.of(Remedy.APPLY_CLIENT_SIDE);
                case NEEDS_SERVER_SIDE -> Optional.of(Remedy.APPLY_SERVER_SIDE);
                case NEEDS_RECREATION -> Optional.of(Remedy.RECREATE_IMMUTABLE);
                case NEEDS_NAMESPACE -> Optional.of(Remedy.CREATE_NAMESPACE);
                default -> Optional.empty();
            };
        }
        return ApiFailure.behind(failure)
                .filter(refusal -> refusal.isFieldConflict() || refusal.isAboutRepeatedItems())
                .map(refusal -> refusal.isFieldConflict() ? Remedy.FORCE_CONFLICTS : Remedy.APPLY_CLIENT_SIDE);
    }

    /** What became of the operation. {@link #kind} says why: a rollout may fail by a timeout, a conflict or a rejection. */
    public Reason reason() {
        return reason;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    /** Empty if the operation was about no one release, as a list is. */
    public Optional<String> release() {
        return Optional.ofNullable(release);
    }

    /** Empty if no operation had begun, as when a request is invalid. */
    public Optional<String> namespace() {
        return Optional.ofNullable(namespace);
    }

    /** The revision that has failed, or was being uninstalled, tested or awaited. Empty if the operation did not get as far as one. */
    public OptionalInt revision() {
        return revision == null ? OptionalInt.empty() : OptionalInt.of(revision);
    }

    /** The objects that were refused, were somebody else's, have failed or were not ready in time. There may be none. */
    public List<ObjectId> objects() {
        return List.copyOf(requireNonNullElse(objects, List.of()));
    }

    /** Whether {@link ChartRollout#rollbackOnFailure} has undone the change, and got to its end. */
    public boolean rolledBack() {
        return rolledBack;
    }

    /** The known ways past the failure of an install, upgrade or rollback. */
    public Set<Remedy> remedies() {
        return Collections.unmodifiableSet(requireNonNullElse(remedies, Set.of()));
    }

    /** Where the templates wrote the first few objects or fields that were rejected in an install or upgrade. */
    public List<Explanation> explanations() {
        return List.copyOf(requireNonNullElse(explanations, List.of()));
    }
}
