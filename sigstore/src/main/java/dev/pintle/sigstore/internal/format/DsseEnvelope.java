package dev.pintle.sigstore.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A DSSE envelope around an in-toto statement. */
public record DsseEnvelope(JsonValue json) {
    public static final String ANY_BUNDLE_TYPE = "application/vnd.dev.sigstore.bundle";
    public static final String BUNDLE_TYPE = ANY_BUNDLE_TYPE + ".v0.3+json";
    private static final String IN_TOTO = "application/vnd.in-toto+json";

    public static DsseEnvelope of(byte[] statement, byte[] signature) {
        Base64.Encoder base64 = Base64.getEncoder();
        return new DsseEnvelope(JsonValue.EMPTY
                .with("payload", base64.encodeToString(statement))
                .with("payloadType", IN_TOTO)
                .with("signatures", List.of(Map.of("sig", base64.encodeToString(signature)))));
    }

    /** What the signature covers: DSSE's pre-authentication encoding. */
    public static byte[] toSign(byte[] statement) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(("DSSEv1 " + IN_TOTO.length() + " " + IN_TOTO + " " + statement.length + " ").getBytes(UTF_8));
        bytes.writeBytes(statement);
        return bytes.toByteArray();
    }

    public byte[] statement() {
        if (!json.text("payloadType").equals(IN_TOTO)) {
            throw new OperationFailure("it holds no in-toto statement");
        }
        return decode(json.text("payload"));
    }

    public List<byte[]> signatures() {
        return json.items("signatures").stream()
                .map(signature -> decode(signature.text("sig")))
                .toList();
    }

    /** DSSE allows either of base64's alphabets. */
    public static byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64.replace('-', '+').replace('_', '/'));
        } catch (IllegalArgumentException e) {
            throw new OperationFailure("it is damaged: invalid base64", e);
        }
    }
}
