package dev.pintle.sigstore.internal.keyless;

import dev.pintle.sigstore.internal.format.Envelope;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;

/** A payload and its signature. The payload of a DSSE envelope is an in-toto statement. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Signed(boolean isEnvelope, byte[] payload, byte[] signature) {
    static Signed in(Envelope envelope) {
        List<byte[]> signatures = envelope.signatures();
        Check.require(signatures.size() == 1, "the envelope has " + signatures.size() + " signatures, not one");
        return new Signed(true, envelope.statement(), signatures.get(0));
    }

    /** What the signature is over. sigstore-java's encoding of an envelope counts chars where it should count bytes. */
    byte[] message() {
        return isEnvelope ? Envelope.toSign(payload) : payload;
    }

    JsonValue envelope() {
        return Envelope.of(payload, signature).json();
    }
}
