package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.repository.internal.pgp.SignedText;
import java.util.List;

/** An archive that has passed the check of its provenance file, and who signed it. Immutable. */
public final class Provenance {
    private final ChartArchive archive;
    private final SignedText signed;
    private final String digest;

    Provenance(ChartArchive archive, SignedText signed, String digest) {
        this.archive = archive;
        this.signed = signed;
        this.digest = digest;
    }

    /** The very bytes that were checked. Use these, since the file may have changed since. */
    public ChartArchive archive() {
        return archive;
    }

    /** The names on the key, such as {@code Release Team <release@example.com>}. */
    public List<String> signers() {
        return List.copyOf(signed.signers());
    }

    /** In upper-case hexadecimal. */
    public String fingerprint() {
        return signed.fingerprint();
    }

    /** The archive's, such as {@code sha256:9f86…}. */
    public String digest() {
        return digest;
    }
}
