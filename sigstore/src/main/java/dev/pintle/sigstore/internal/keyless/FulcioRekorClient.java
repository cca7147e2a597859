package dev.pintle.sigstore.internal.keyless;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.sigstore.internal.format.UntrustedText;
import dev.pintle.sigstore.internal.keyless.KeylessSignature.Signed;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import dev.sigstore.encryption.certificates.Certificates;
import dev.sigstore.encryption.signers.Signer;
import dev.sigstore.rekor.client.RekorEntry;
import dev.sigstore.rekor.client.RekorResponse;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * The REST APIs of Fulcio and Rekor. sigstore-java reaches Fulcio only by gRPC, which brings native code, and cannot
 * put a DSSE envelope into Rekor 1.
 */
record FulcioRekorClient(WebClient web, String fulcio, String rekor) {
    X509Certificate certify(Signer key, IdentityToken token) {
        byte[] proof = Check.get("cannot sign", () -> key.sign(token.subject().getBytes(UTF_8)));
        String pem = "-----BEGIN PUBLIC KEY-----\n" + base64(key.getPublicKey().getEncoded())
                + "\n-----END PUBLIC KEY-----\n";
        Object request = Map.of(
                "publicKeyRequest",
                Map.of("publicKey", Map.of("algorithm", "ECDSA", "content", pem), "proofOfPossession", base64(proof)));
        WebResponse reply = web.send(post(fulcio, "api/v2/signingCert", request).authorization(token.header(), false));
        String answer = token.hiddenIn(new String(reply.body(), UTF_8));
        requireSuccess("Fulcio", reply, answer);
        return Check.get("invalid answer from Fulcio", () -> {
            List<JsonValue> chain = Json.read(answer).items("signedCertificateEmbeddedSct", "chain", "certificates");
            Check.require(!chain.isEmpty(), "it has no certificate with an embedded timestamp (SCT)");
            return (X509Certificate) Certificates.fromPem(chain.get(0).text());
        });
    }

    RekorEntry record(Signed signed, X509Certificate certificate) {
        String envelope = Json.write(signed.envelope());
        byte[] pem = Check.get("invalid certificate", () -> Certificates.toPemBytes(certificate));
        Object spec = Map.of("proposedContent", Map.of("envelope", envelope, "verifiers", List.of(base64(pem))));
        WebResponse reply = orExisting(web.send(
                post(rekor, "api/v1/log/entries", Map.of("kind", "dsse", "apiVersion", "0.0.1", "spec", spec))));
        String answer = new String(reply.body(), UTF_8);
        requireSuccess("Rekor", reply, answer);
        return Check.get("invalid answer from Rekor", () -> {
            RekorEntry entry =
                    RekorResponse.newRekorResponse(reply.url(), answer).getEntry();
            Check.require(entry.getVerification().getInclusionProof() != null, "it has no log proof");
            return entry;
        });
    }

    /** A request that was repeated after a lost answer finds its own entry there. */
    private WebResponse orExisting(WebResponse reply) {
        return reply.status() == 409 && !reply.header("Location").isEmpty()
                ? web.send(new WebRequest("GET", Urls.follow(reply.url(), reply.header("Location")), TlsFiles.NONE)
                        .expectingPromptAnswer()
                        .header("Accept", "application/json"))
                : reply;
    }

    private static WebRequest post(String service, String path, Object json) {
        return new WebRequest("POST", Urls.inRepository(service, path), TlsFiles.NONE)
                .expectingPromptAnswer()
                .header("Accept", "application/json")
                .body("application/json", Json.write(json).getBytes(UTF_8));
    }

    private static void requireSuccess(String service, WebResponse reply, String answer) {
        if (!reply.isSuccess()) {
            throw new OperationFailure(service + " at " + Urls.shown(reply.url()) + " answered " + reply.status() + ": "
                    + UntrustedText.printable(answer));
        }
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
