package dev.pintle.sigstore;

import dev.pintle.repository.OciChart;
import dev.pintle.repository.Verifier;
import dev.pintle.sigstore.internal.format.Predicate;
import dev.pintle.sigstore.internal.format.SignatureVerifier;
import dev.pintle.sigstore.internal.key.KeyFiles;
import dev.pintle.sigstore.internal.key.KeyVerifier;
import dev.pintle.sigstore.internal.keyless.KeylessVerifier;
import java.nio.file.Path;
import java.util.List;

/**
 * Whose cosign signatures to accept, in the bundle format or the older one. One good signature is enough, whatever else
 * is attached to the chart. It is thread-safe.
 *
 * <p>A chart with none is refused with {@link SigstoreException}, whose message also says what the registry would not show.
 */
public final class Trust implements Verifier {
    private final SignatureVerifier verifier;

    private Trust(SignatureVerifier verifier) {
        this.verifier = verifier;
    }

    /** Trusts the ECDSA, RSA or Ed25519 public key in a PEM file, such as {@code cosign.pub}. No log is consulted. */
    public static Trust ofKey(Path file) {
        return new Trust(SigstoreException.guard(() -> new KeyVerifier(KeyFiles.publicKey(file))));
    }

    /** Trusts an identity, as told by an OpenID Connect issuer. A signature needs a certificate and a log's proof. */
    public static Trust ofIdentity(Match identity, Match issuer, Keyless sigstore) {
        return new Trust(
                new KeylessVerifier(identity.expected, issuer.expected, SigstoreException.guard(sigstore::root)));
    }

    /** Stops at the first good signature. */
    @Override
    public void verify(OciChart chart) {
        SigstoreException.guard(() -> new SignatureSearch(verifier, chart, Predicate.SIGNATURE.type()).accepted(1));
    }

    /** All good signatures of the chart. It fails if there is none. */
    public List<Verified> signatures(OciChart chart) {
        return SigstoreException.guard(
                () -> new SignatureSearch(verifier, chart, Predicate.SIGNATURE.type()).accepted(Integer.MAX_VALUE));
    }

    /** All good attestations of one type, named as for {@link Signer#attest}. */
    public List<Verified> attestations(OciChart chart, String type) {
        return SigstoreException.guard(
                () -> new SignatureSearch(verifier, chart, Predicate.uriOf(type)).accepted(Integer.MAX_VALUE));
    }
}
