package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.repository.internal.pgp.ProvenanceVerifier;
import java.util.List;

/** An archive that has passed the check of its provenance file, and who signed it. Immutable. */
public final class Provenance {
    private final ChartArchive archive;
    private final ProvenanceVerifier.Signature signature;

    Provenance(ChartArchive archive, ProvenanceVerifier.Signature signature) {
        this.archive = archive;
        this.signature = signature;
    }

    /** The very bytes that were checked. Use these, since the file may have changed since. */
    public ChartArchive archive() {
        return archive;
    }

    /** The names on the key, such as {@code Release Team <release@example.com>}. */
    public List<String> signers() {
        return signature.signers();
    }

    /** In upper-case hexadecimal. */
    public String fingerprint() {
        return signature.fingerprint();
    }

    /** The archive's, such as {@code sha256:9f86…}. */
    public String digest() {
        return signature.digest();
    }
}
