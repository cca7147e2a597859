package dev.pintle.sigstore.internal.key;

import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.sigstore.internal.format.SignatureVerifier;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;
import org.bouncycastle.crypto.Signer;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;

/** Accepts what one key signed. A bundle's hint, certificate and log entries play no part. */
public final class KeyVerifier implements SignatureVerifier {
    /** Each costs a pass over the whole statement, and cosign writes one. */
    private static final int MOST_SIGNATURES = 16;

    private final AsymmetricKeyParameter key;
    private final String name;

    public KeyVerifier(AsymmetricKeyParameter key) {
        this.key = key;
        this.name = "key SHA256:" + SignatureAlgorithms.fingerprint(key);
    }

    @Override
    public String bundle(String json) {
        return check(new DsseEnvelope(Json.read(json).at("dsseEnvelope")));
    }

    @Override
    public String legacySignature(byte[] payload, Map<String, String> annotations) {
        return check(
                payload,
                List.of(DsseEnvelope.decode(annotations.getOrDefault("dev.cosignproject.cosign/signature", ""))));
    }

    @Override
    public String legacyAttestation(byte[] envelope, Map<String, String> annotations) {
        return check(new DsseEnvelope(Json.read(envelope)));
    }

    private String check(DsseEnvelope envelope) {
        return check(DsseEnvelope.toSign(envelope.statement()), envelope.signatures());
    }

    private String check(byte[] message, List<byte[]> signatures) {
        if (signatures.stream().limit(MOST_SIGNATURES).noneMatch(signature -> matches(message, signature))) {
            throw new OperationFailure("its signature does not match the " + name);
        }
        return name;
    }

    private boolean matches(byte[] message, byte[] signature) {
        for (Signer scheme : SignatureAlgorithms.of(key)) {
            scheme.init(false, key);
            scheme.update(message, 0, message.length);
            if (scheme.verifySignature(signature)) {
                return true;
            }
        }
        return false;
    }
}
