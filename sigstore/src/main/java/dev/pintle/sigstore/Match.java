package dev.pintle.sigstore;

import dev.pintle.sigstore.internal.keyless.KeylessVerifier.Expected;

/** What the identity or the issuer in a certificate has to be. An empty text fails with {@link SigstoreException}. */
public final class Match {
    final Expected expected;

    private Match(Expected expected) {
        this.expected = expected;
    }

    /** The whole text, in the same case. */
    public static Match exactly(String text) {
        return new Match(SigstoreException.guard(() -> Expected.exactly(text)));
    }

    /** In RE2's syntax. As in cosign it may match anywhere, so anchor it with {@code ^} and {@code $}. */
    public static Match regularExpression(String pattern) {
        return new Match(SigstoreException.guard(() -> Expected.matching(pattern)));
    }
}
