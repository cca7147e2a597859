package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.repository.internal.pgp.PgpSigner;
import dev.pintle.repository.internal.pgp.ProvenanceText;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/** An unlocked OpenPGP key. Immutable and thread-safe. */
public final class SigningKey {
    private final PgpSigner signer;
    private final Clock clock;

    SigningKey(PgpSigner signer, Clock clock) {
        this.signer = signer;
        this.clock = clock;
    }

    /**
     * Writes the archive as {@link ChartArchive#saveIn} does, and its provenance file beside it. Returns the archive's
     * file.
     *
     * @throws RepositoryException if the provenance file cannot be made or written
     */
    public Path signAndSave(ChartArchive archive, Path folder) {
        return RepositoryException.guard(() -> {
            byte[] provenance = signer.sign(
                    ProvenanceText.of(archive.load().metadata(), archive.fileName(), archive.toBytes()),
                    clock.instant());
            Path file = archive.saveIn(folder);
            AtomicFiles.write(file.resolveSibling(file.getFileName() + ".prov"), provenance);
            return file;
        });
    }

    /** Returns the artifact with a new provenance file, which also holds the description. */
    public Artifact sign(Artifact artifact, Map<String, String> description) {
        return RepositoryException.guard(() -> new Artifact(
                artifact.fileName(),
                artifact.content,
                signer.sign(ProvenanceText.of(description, artifact.fileName(), artifact.content), clock.instant())));
    }
}
