package dev.pintle.sigstore.internal.format;

import dev.pintle.support.internal.report.OperationFailure;

/** Signs statements. It is thread-safe, and fails with {@link OperationFailure}. */
@FunctionalInterface
public interface StatementSigner {
    /** Returns the JSON of a Sigstore bundle, version 0.3, with the statement in a DSSE envelope. */
    String bundle(byte[] inTotoStatement);
}
