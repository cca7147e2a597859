package dev.pintle.sigstore.internal.format;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.Map;

/**
 * Checks who signed something, but not what it says. Each method returns the signer, for people to read, or fails with
 * an {@link OperationFailure} that names the check. It is thread-safe.
 */
public interface SignatureVerifier {
    /** A Sigstore bundle with a DSSE envelope. */
    String bundle(String json);

    /** A layer of a {@code .sig} tag. */
    String legacySignature(byte[] payload, Map<String, String> annotations);

    /** A layer of an {@code .att} tag. */
    String legacyAttestation(byte[] envelope, Map<String, String> annotations);
}
