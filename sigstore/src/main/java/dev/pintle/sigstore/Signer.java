package dev.pintle.sigstore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.OciChart;
import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.sigstore.internal.format.InTotoStatements;
import dev.pintle.sigstore.internal.format.InTotoStatements.StatementSigner;
import dev.pintle.sigstore.internal.format.Predicate;
import dev.pintle.sigstore.internal.key.KeyFiles;
import dev.pintle.sigstore.internal.key.KeySigner;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;

/** Signs charts in registries, in cosign 3's bundle format. It is thread-safe, and fails with {@link dev.pintle.repository.RepositoryException}. */
public final class Signer {
    private final StatementSigner signer;

    private Signer(StatementSigner signer) {
        this.signer = signer;
    }

    /**
     * Reads and decrypts a private key that cosign made or imported. Signing with it contacts only the registry.
     *
     * @param password asked once, if the file holds such a key
     */
    public static Signer ofKey(Path file, Supplier<char[]> password) {
        return new Signer(SigstoreException.guard(() -> new KeySigner(KeyFiles.privateKey(file, password))));
    }

    /**
     * Signs as the holder of an OpenID Connect token, with a certificate from Fulcio. Each signature is recorded in Rekor
     * for good, and verified before it is attached. It fails at once if there is no source of a token.
     */
    public static Signer keyless(Keyless sigstore) {
        return new Signer(SigstoreException.guard(sigstore::signer));
    }

    /** Attaches a signature to the chart. Earlier signatures stay. */
    public void sign(OciChart chart) {
        attach(chart, Predicate.SIGNATURE);
    }

    /**
     * Attaches a signed statement about the chart, such as its SBOM.
     *
     * @param type a URI, or one of cosign's names, such as {@code spdxjson} or {@code slsaprovenance1}
     * @param predicate a JSON object or, for the type {@code custom}, any text
     */
    public void attest(OciChart chart, String type, byte[] predicate) {
        attach(chart, SigstoreException.guard(() -> Predicate.of(type, predicate)));
    }

    private void attach(OciChart chart, Predicate predicate) {
        String bundle = SigstoreException.guard(() -> signer.bundle(InTotoStatements.about(chart, predicate)));
        chart.attach(
                DsseEnvelope.BUNDLE_TYPE,
                bundle.getBytes(UTF_8),
                Map.of(
                        "dev.sigstore.bundle.content",
                        "dsse-envelope",
                        "dev.sigstore.bundle.predicateType",
                        predicate.type()));
    }
}
