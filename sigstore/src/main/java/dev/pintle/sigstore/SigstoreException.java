package dev.pintle.sigstore;

import dev.pintle.repository.RepositoryException;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.function.Supplier;

/** A chart that does not verify, or one that could not be signed. The message says which check or step failed. */
public final class SigstoreException extends RepositoryException {
    private SigstoreException(OperationFailure cause) {
        super(cause.getMessage(), cause);
    }

    /** Runs the work, and turns its internal failures into this exception. */
    static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (OperationFailure e) {
            throw new SigstoreException(e);
        }
    }
}
