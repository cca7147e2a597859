package dev.pintle.sigstore.internal.keyless;

import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.sigstore.internal.format.InTotoStatements.StatementSigner;
import dev.pintle.sigstore.internal.keyless.KeylessSignature.Signed;
import dev.pintle.support.internal.process.Environment;
import dev.sigstore.AlgorithmRegistry;
import dev.sigstore.bundle.ImmutableBundle;
import dev.sigstore.bundle.ImmutableDsseEnvelope;
import dev.sigstore.bundle.ImmutableSignature;
import dev.sigstore.dsse.InTotoPayload;
import dev.sigstore.encryption.certificates.Certificates;
import dev.sigstore.encryption.signers.Signer;
import dev.sigstore.encryption.signers.Signers;
import dev.sigstore.rekor.client.RekorEntry;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.function.Function;

/** Signs with a key that lives for one signature. */
public final class KeylessSigner implements StatementSigner {
    public static final String PUBLIC_FULCIO = "https://fulcio.sigstore.dev";
    public static final String PUBLIC_REKOR = "https://rekor.sigstore.dev";

    private final Function<WebClient, IdentityToken> tokens;
    private final String fulcio;
    private final String rekor;
    private final TrustedRoot root;
    private final Environment environment;

    /** An empty token is looked for in the environment. What can be found wrong with no request fails here. */
    public KeylessSigner(String tokenOrFile, String fulcio, String rekor, TrustedRoot root, Environment environment) {

        Urls.parse(fulcio);
        Urls.parse(rekor);
        Check.require(
                !root.isPublic() || (Urls.areEqual(fulcio, PUBLIC_FULCIO) && Urls.areEqual(rekor, PUBLIC_REKOR)),
                "a Fulcio or Rekor of your own needs its trusted root, against which the new signature is checked");
        this.tokens = IdentityToken.source(tokenOrFile, environment);
        this.fulcio = fulcio;
        this.rekor = rekor;
        this.root = root;
        this.environment = environment;
    }

    /** The JSON of a bundle that has passed verification. */
    @Override
    public String bundle(byte[] inTotoStatement) {
        try (WebClient web = new WebClient(environment, (label, bytes, total) -> {})) {
            IdentityToken token = tokens.apply(web);
            CertificateVerifier certificates = new CertificateVerifier(root.get());
            FulcioRekorClient services = new FulcioRekorClient(web, fulcio, rekor);
            Signer key = Signers.from(AlgorithmRegistry.SigningAlgorithm.PKIX_ECDSA_P256_SHA_256);
            X509Certificate certificate = services.certify(key, token);
            // An entry in the log cannot be taken back.
            certificates.requireTrusted(certificate);
            Signed signed = new Signed(
                    true,
                    inTotoStatement,
                    Check.get("cannot sign", () -> key.sign(DsseEnvelope.toSign(inTotoStatement))));
            RekorEntry entry = services.record(signed, certificate);
            String bundle = Check.get("invalid answer from Rekor", () -> json(signed, certificate, entry));
            certificates.verify(KeylessSignature.ofBundle(bundle));
            return bundle;
        }
    }

    private static String json(Signed signed, X509Certificate certificate, RekorEntry entry)
            throws CertificateException {
        return ImmutableBundle.builder()
                .certPath(Certificates.toCertPath(certificate))
                .addEntries(entry)
                .dsseEnvelope(ImmutableDsseEnvelope.builder()
                        .payloadType(InTotoPayload.PAYLOAD_TYPE)
                        .payload(signed.payload())
                        .addSignatures(ImmutableSignature.builder()
                                .sig(signed.signature())
                                .build())
                        .build())
                .build()
                .toJson();
    }
}
