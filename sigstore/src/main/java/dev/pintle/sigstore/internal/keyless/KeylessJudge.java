package dev.pintle.sigstore.internal.keyless;

import dev.pintle.sigstore.internal.format.Judge;
import dev.pintle.sigstore.internal.format.Texts;
import java.util.Map;

/** Accepts what one identity signed, as told by one issuer. */
public final class KeylessJudge implements Judge {
    private final Expected identity;
    private final Expected issuer;
    private final TrustedRoot root;

    public KeylessJudge(Expected identity, Expected issuer, TrustedRoot root) {
        this.identity = identity;
        this.issuer = issuer;
        this.root = root;
    }

    @Override
    public String bundle(String json) {
        return judge(Evidence.ofBundle(json));
    }

    @Override
    public String legacySignature(byte[] payload, Map<String, String> annotations) {
        return judge(Evidence.ofLegacySignature(payload, annotations));
    }

    @Override
    public String legacyAttestation(byte[] envelope, Map<String, String> annotations) {
        return judge(Evidence.ofLegacyAttestation(envelope, annotations));
    }

    private String judge(Evidence evidence) {
        Signatory signatory = new Examiner(root.get()).examine(evidence);
        identity.require("identity", signatory.identity());
        issuer.require("issuer", signatory.issuer());
        return Texts.printable(signatory.identity()) + " (issuer " + Texts.printable(signatory.issuer()) + ")";
    }
}
