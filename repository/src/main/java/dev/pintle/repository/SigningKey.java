package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.pack.PrivateKeys;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.repository.internal.pgp.KeyringFile;
import dev.pintle.repository.internal.pgp.ProvenanceSigner;
import java.nio.file.Path;

/** An unlocked OpenPGP key. Immutable and thread-safe. */
public final class SigningKey extends Internals.Facade<ProvenanceSigner> {
    private final KeyringFile keyring;

    SigningKey(ProvenanceSigner signer, KeyringFile keyring) {
        super(signer);
        this.keyring = keyring;
    }

    /**
     * Writes the archive as {@link ChartArchive#saveIn} does, and its provenance file beside it. Returns the archive's
     * file.
     *
     * @throws RepositoryException if the archive holds this key's keyring, or the provenance file cannot be made or written
     */
    public Path signAndSave(ChartArchive archive, Path folder) {
        return RepositoryException.guard(() -> {
            refuseKeyringIn(archive);
            byte[] provenance =
                    Internals.of(this).sign(archive.load().metadata(), archive.fileName(), archive.toBytes());
            Path file = archive.saveIn(folder);
            AtomicFiles.write(Artifact.provenanceOf(file), provenance);
            return file;
        });
    }

    private void refuseKeyringIn(ChartArchive archive) {
        for (ChartFile file : Budget.run(() -> ChartLoader.files(archive.fileName(), archive.toBytes()))) {
            if (keyring.hasContent(file.content())) {
                throw PrivateKeys.ignorable(file.name(), "is the keyring that signs this chart");
            }
        }
    }
}
