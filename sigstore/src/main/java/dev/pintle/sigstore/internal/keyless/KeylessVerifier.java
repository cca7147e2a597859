package dev.pintle.sigstore.internal.keyless;

import dev.pintle.sigstore.internal.format.SignatureVerifier;
import dev.pintle.sigstore.internal.format.Texts;
import java.util.Map;

/** Accepts what one identity signed, as told by one issuer. */
public final class KeylessVerifier implements SignatureVerifier {
    private final Expected identity;
    private final Expected issuer;
    private final TrustedRoot root;

    public KeylessVerifier(Expected identity, Expected issuer, TrustedRoot root) {
        this.identity = identity;
        this.issuer = issuer;
        this.root = root;
    }

    @Override
    public String bundle(String json) {
        return verify(Evidence.ofBundle(json));
    }

    @Override
    public String legacySignature(byte[] payload, Map<String, String> annotations) {
        return verify(Evidence.ofLegacySignature(payload, annotations));
    }

    @Override
    public String legacyAttestation(byte[] envelope, Map<String, String> annotations) {
        return verify(Evidence.ofLegacyAttestation(envelope, annotations));
    }

    private String verify(Evidence evidence) {
        Signatory signatory = new CertificateVerifier(root.get()).examine(evidence);
        identity.require("identity", signatory.identity());
        issuer.require("issuer", signatory.issuer());
        return Texts.printable(signatory.identity()) + " (issuer " + Texts.printable(signatory.issuer()) + ")";
    }
}
