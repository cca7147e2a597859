package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An archive that is not a chart, such as a plugin's, with its provenance file if it has one. Immutable. Its methods
 * throw {@link RepositoryException}.
 */
public final class Artifact {
    /**
     * Who vouches for an artifact.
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

    static final String PROVENANCE = ".prov";

    final byte[] content;
    final byte @Nullable [] provenance;
    private final String fileName;

    Artifact(String fileName, byte[] content, byte @Nullable [] provenance) {
        this.fileName = requireNonNull(fileName);
        this.content = content;
        this.provenance = provenance;
    }

    /** With no provenance file. */
    public static Artifact of(String fileName, byte[] content) {
        return new Artifact(fileName, content.clone(), null);
    }

    /** Reads the file, and the {@code .prov} beside it if there is one. */
    public static Artifact read(Path file) {
        return RepositoryException.guard(() -> {
            Path beside = file.resolveSibling(file.getFileName() + PROVENANCE);
            return new Artifact(
                    String.valueOf(file.getFileName()), bytesOf(file), Files.exists(beside) ? bytesOf(beside) : null);
        });
    }

    private static byte[] bytesOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((ArtifactFetcher.MAX_MEBIBYTES << 20) + 1);
            if (bytes.length > ArtifactFetcher.MAX_MEBIBYTES << 20) {
                throw new OperationFailure(
                        file + " is larger than the limit of " + ArtifactFetcher.MAX_MEBIBYTES + " MiB");
            }
            return bytes;
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    /** The name under which its provenance file knows it. */
    public String fileName() {
        return fileName;
    }

    /** The archive's bytes. */
    public InputStream open() {
        return new ByteArrayInputStream(content);
    }

    /** Writes it, and its provenance file beside it. If it has none, one that is there is removed. */
    public Path saveAs(Path file) {
        return RepositoryException.guard(() -> {
            Path beside = file.resolveSibling(file.getFileName() + PROVENANCE);
            AtomicFiles.makeFolder(AtomicFiles.folderOf(file));
            AtomicFiles.write(file, content);
            if (provenance != null) {
                AtomicFiles.write(beside, provenance);
                return file;
            }
            try {
                Files.deleteIfExists(beside);
                return file;
            } catch (IOException e) {
                throw Failure.writing(beside, e);
            }
        });
    }
}
