package dev.pintle.release;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.Explanation;
import dev.pintle.chart.PintleException;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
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
        /** A change had begun, and its revision has failed. */
        ROLLOUT_FAILED,
        OTHER
    }

    private final Reason reason;
    private transient List<Explanation> explanations = List.of();
    private transient Set<Remedy> remedies = Set.of();

    ReleaseException(String message, @Nullable Throwable cause) {
        this(Reason.OTHER, message, cause);
    }

    ReleaseException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** Gives failures their public form. */
    static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (OperationFailure e) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException(e.getMessage());
            }
            throw ApiFailure.meansUnreachable(e)
                    ? unreachable(e)
                    : new ReleaseException(ReasonedFailure.reasonOf(e), e.getMessage(), e);
        } catch (GoError | LimitExceeded e) {
            throw new ReleaseException(GoString.text(String.valueOf(e.getMessage())), e);
        }
    }

    /** As {@link #guard(Supplier)}, for work that may write a chart's objects. */
    static <T> T guard(Supplier<T> work, Rejections rejections) {
        try {
            return guard(work);
        } catch (ReleaseException e) {
            e.explanations =
                    e.reason == Reason.UNREACHABLE ? List.of() : rejections.explain(String.valueOf(e.getMessage()));
            e.remedies = rejections.remedies(e);
            throw e;
        }
    }

    static ReleaseException unreachable(OperationFailure cause) {
        return new ReleaseException(Reason.UNREACHABLE, "kubernetes cluster unreachable: " + cause.getMessage(), cause);
    }

    public Reason reason() {
        return reason;
    }

    /** The known ways past the failure of an install, upgrade or rollback. */
    public Set<Remedy> remedies() {
        return requireNonNullElse(remedies, Set.of());
    }

    /** Where the templates wrote the first few objects or fields that were rejected in an install or upgrade. */
    public List<Explanation> explanations() {
        return requireNonNullElse(explanations, List.of());
    }
}
