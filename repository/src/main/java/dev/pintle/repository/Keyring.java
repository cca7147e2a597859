package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.repository.internal.pgp.KeyringFile;
import dev.pintle.repository.internal.pgp.ProvenanceSigner;
import dev.pintle.repository.internal.pgp.ProvenanceVerifier;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Function;

/**
 * OpenPGP keys, for Helm's provenance files. Immutable and thread-safe. Its methods throw {@link RepositoryException},
 * whose message says which check failed.
 */
public final class Keyring extends Internals.Facade<ProvenanceVerifier> {
    private Keyring(ProvenanceVerifier verifier) {
        super(verifier);
    }

    /** Reads what {@code gpg --export} or {@code --export-secret-keys} wrote, armored or not, or a {@code pubring.kbx}. */
    public static Keyring read(Path file) {
        return read(file, Clock.systemUTC());
    }

    /** The clock says which keys have expired, and dates signatures. */
    public static Keyring read(Path file, Clock clock) {
        return new Keyring(new ProvenanceVerifier(RepositoryException.guard(() -> KeyringFile.read(file)), clock));
    }

    /** Checks a packaged chart against the {@code .prov} beside it. An expired or revoked key is refused. */
    public Provenance verify(Path archive) {
        return RepositoryException.guard(() -> {
            Path signature = Artifact.provenanceOf(archive);
            if (Files.isDirectory(archive)) {
                throw new OperationFailure("unpacked charts cannot be verified");
            }
            ChartArchive content = ChartArchive.read(archive);
            try {
                byte[] signed = GoString.bytes(LocalFiles.read(signature));
                return new Provenance(
                        content,
                        Internals.of(this).verify(String.valueOf(archive.getFileName()), content.toBytes(), signed));
            } catch (OperationFailure e) {
                throw Files.isReadable(signature) ? e : e.during("could not load provenance file " + signature);
            }
        });
    }

    /**
     * Unlocks a secret key.
     *
     * @param name a part of its owner's name or address, or its fingerprint
     * @param passphrase is called only if the key has one, with the owner's whole name
     */
    public SigningKey signingKey(String name, Function<String, char[]> passphrase) {
        ProvenanceVerifier keyring = Internals.of(this);
        return new SigningKey(
                RepositoryException.guard(
                        () -> ProvenanceSigner.unlock(keyring.keys(), name, passphrase, keyring.clock())),
                keyring.keys());
    }
}
