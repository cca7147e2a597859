package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.pgp.KeyFile;
import dev.pintle.repository.internal.pgp.PgpSigner;
import dev.pintle.repository.internal.pgp.ProvenanceText;
import dev.pintle.repository.internal.pgp.SignedText;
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
public final class Keyring {
    private final KeyFile keys;
    private final Clock clock;

    private Keyring(KeyFile keys, Clock clock) {
        this.keys = keys;
        this.clock = clock;
    }

    /** Reads what {@code gpg --export} or {@code --export-secret-keys} wrote, armored or not, or a {@code pubring.kbx}. */
    public static Keyring read(Path file) {
        return read(file, Clock.systemUTC());
    }

    /** The clock says which keys have expired, and dates signatures. */
    public static Keyring read(Path file, Clock clock) {
        return new Keyring(RepositoryException.guard(() -> KeyFile.read(file)), clock);
    }

    /** Checks a packaged chart against the {@code .prov} beside it. An expired or revoked key is refused. */
    public Provenance verify(Path archive) {
        return RepositoryException.guard(() -> {
            Path signature = archive.resolveSibling(archive.getFileName() + ".prov");
            if (Files.isDirectory(archive)) {
                throw new OperationFailure("unpacked charts cannot be verified");
            }
            ChartArchive content = ChartArchive.read(archive);
            try {
                return verify(
                        String.valueOf(archive.getFileName()), content, GoString.bytes(LocalFiles.read(signature)));
            } catch (OperationFailure e) {
                throw Files.isReadable(signature) ? e : e.during("could not load provenance file " + signature);
            }
        });
    }

    /** Checks an archive that is not a chart against its provenance file, by the same rules. */
    public Artifact.Signature verify(Artifact artifact) {
        return RepositoryException.guard(() -> {
            if (artifact.provenance == null) {
                throw new OperationFailure("no provenance file (.prov) found for " + artifact.fileName());
            }
            SignedText signed = signedText(artifact.provenance);
            return new Artifact.Signature(
                    signed.signers(),
                    signed.fingerprint(),
                    ProvenanceText.requireDigest(signed.text(), artifact.fileName(), artifact.content));
        });
    }

    private SignedText signedText(byte[] provenanceFile) {
        return SignedText.verify(Yaml.fromUtf16(GoString.of(provenanceFile)), keys, clock.instant());
    }

    Provenance verify(String fileName, ChartArchive archive, byte[] provenanceFile) {
        SignedText signed = signedText(provenanceFile);
        return new Provenance(
                archive, signed, ProvenanceText.requireDigest(signed.text(), fileName, archive.toBytes()));
    }

    /**
     * Unlocks a secret key.
     *
     * @param name a part of its owner's name or address, or its fingerprint
     * @param passphrase is called only if the key has one, with the owner's whole name
     */
    public SigningKey signingKey(String name, Function<String, char[]> passphrase) {
        return new SigningKey(
                RepositoryException.guard(() -> PgpSigner.unlock(keys, name, passphrase, clock.instant())), clock);
    }
}
