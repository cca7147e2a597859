package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.repository.internal.pgp.ProvenanceSigner;
import java.nio.file.Path;

/** An unlocked OpenPGP key. Immutable and thread-safe. */
public final class SigningKey extends Internals.Facade<ProvenanceSigner> {
    SigningKey(ProvenanceSigner signer) {
        super(signer);
    }

    /**
     * Writes the archive as {@link ChartArchive#saveIn} does, and its provenance file beside it. Returns the archive's
     * file.
     *
     * @throws RepositoryException if the provenance file cannot be made or written
     */
    public Path signAndSave(ChartArchive archive, Path folder) {
        return RepositoryException.guard(() -> {
            byte[] provenance =
                    Internals.of(this).sign(archive.load().metadata(), archive.fileName(), archive.toBytes());
            Path file = archive.saveIn(folder);
            AtomicFiles.write(Artifact.provenanceOf(file), provenance);
            return file;
        });
    }
}
