package dev.pintle.sigstore.internal.key;

import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.sigstore.internal.format.InTotoStatements.StatementSigner;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Map;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.Signer;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;

/** Signs with a private key, and tells no log. */
public final class KeySigner implements StatementSigner {
    private final AsymmetricKeyParameter key;

    public KeySigner(AsymmetricKeyParameter key) {
        this.key = key;
    }

    @Override
    public String bundle(byte[] statement) {
        return Json.write(JsonValue.EMPTY
                .with("mediaType", DsseEnvelope.BUNDLE_TYPE)
                .with("verificationMaterial", Map.of("publicKey", Map.of("hint", SignatureAlgorithms.fingerprint(key))))
                .with(
                        "dsseEnvelope",
                        DsseEnvelope.of(statement, sign(DsseEnvelope.toSign(statement)))
                                .json()));
    }

    private byte[] sign(byte[] message) {
        Signer scheme = SignatureAlgorithms.of(key).get(0);
        scheme.init(true, key);
        scheme.update(message, 0, message.length);
        try {
            return scheme.generateSignature();
        } catch (CryptoException e) {
            throw new OperationFailure("cannot sign: " + e.getMessage(), e);
        }
    }
}
