package dev.pintle.plugin;

import dev.pintle.repository.Keyring;
import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.repository.internal.pgp.ProvenanceVerifier;
import java.nio.file.Path;
import java.util.List;

/** A packaged plugin, with its provenance file if it has one. Immutable. Its methods throw {@link PluginException}. */
public final class PluginArchive {
    /**
     * Who has signed an archive.
     *
     * @param signers the names on the key
     * @param fingerprint the key's, in upper-case hexadecimal
     * @param digest the archive's, such as {@code sha256:9f86…}
     */
    public record Signature(List<String> signers, String fingerprint, String digest) {
        public Signature {
            signers = List.copyOf(signers);
        }
    }

    private final Artifact artifact;

    PluginArchive(Artifact artifact) {
        this.artifact = artifact;
    }

    /** Reads the file, and the {@code .prov} beside it if there is one. */
    public static PluginArchive read(Path file) {
        return new PluginArchive(PluginException.guard(() -> Artifact.read(file)));
    }

    /** The name under which its provenance file knows it. */
    public String fileName() {
        return artifact.fileName();
    }

    /** Fails unless one of the keys has signed its provenance file. An expired or revoked key is refused. */
    public Signature verify(Keyring keys) {
        ProvenanceVerifier.Signature found = PluginException.guard(() -> artifact.verify(Internals.of(keys)));
        return new Signature(found.signers(), found.fingerprint(), found.digest());
    }

    /** Writes the archive, and its provenance file beside it. If it has none, an old one is removed. */
    public Path saveAs(Path file) {
        return PluginException.guard(() -> artifact.saveAs(file));
    }
}
