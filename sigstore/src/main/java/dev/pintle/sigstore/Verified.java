package dev.pintle.sigstore;

/** A signature or an attestation that passed every check. */
public final class Verified {
    private final String signer;
    private final String statement;

    Verified(String signer, String statement) {
        this.signer = signer;
        this.statement = statement;
    }

    /** For people to read: a key's fingerprint, or an identity and its issuer. */
    public String signer() {
        return signer;
    }

    /** The JSON that was signed: an in-toto statement or, for a signature in cosign's older format, its payload. */
    public String statement() {
        return statement;
    }
}
