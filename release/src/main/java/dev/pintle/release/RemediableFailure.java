package dev.pintle.release;

import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure whose way out reaches the caller, whatever words are put before it on the way. */
final class RemediableFailure extends OperationFailure {
    private final Remedy remedy;

    RemediableFailure(Remedy remedy, String message) {
        super(message);
        this.remedy = remedy;
    }

    /** For such a failure, or for a refusal of the server that has a known way out. */
    static Optional<Remedy> remedyOf(@Nullable Throwable failure) {
        if (failure instanceof RemediableFailure known) {
            return Optional.of(known.remedy);
        } else if (failure instanceof ApiFailure refusal) {
            return refusal.isFieldConflict()
                    ? Optional.of(Remedy.FORCE_CONFLICTS)
                    : Optional.of(Remedy.APPLY_CLIENT_SIDE).filter(remedy -> refusal.isAboutRepeatedItems());
        }
        return failure == null ? Optional.empty() : remedyOf(failure.getCause());
    }
}
