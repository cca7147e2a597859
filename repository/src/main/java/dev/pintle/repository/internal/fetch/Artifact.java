package dev.pintle.repository.internal.fetch;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.repository.internal.pgp.ProvenanceVerifier;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An archive that is not a chart, such as a plugin's, with its provenance file if it has one.
 *
 * @param fileName the name under which its provenance file knows it
 */
@SuppressWarnings("ArrayRecordComponent") // They are never changed or compared.
public record Artifact(String fileName, byte[] content, byte @Nullable [] provenance) {
    static final String PROVENANCE = ".prov";
    static final int MAX_MEBIBYTES = 512;

    /** Reads the file, and the {@code .prov} beside it if there is one. */
    public static Artifact read(Path file) {
        Path beside = provenanceOf(file);
        return new Artifact(
                String.valueOf(file.getFileName()), bytesOf(file), Files.exists(beside) ? bytesOf(beside) : null);
    }

    /** Where the provenance file of any archive belongs. */
    public static Path provenanceOf(Path archive) {
        return archive.resolveSibling(archive.getFileName() + PROVENANCE);
    }

    private static byte[] bytesOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((MAX_MEBIBYTES << 20) + 1);
            if (bytes.length > MAX_MEBIBYTES << 20) {
                throw new OperationFailure(file + " is larger than the limit of " + MAX_MEBIBYTES + " MiB");
            }
            return bytes;
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    public ProvenanceVerifier.Signature verify(ProvenanceVerifier keyring) {
        if (provenance == null) {
            throw new OperationFailure("no provenance file (.prov) found for " + fileName);
        }
        return keyring.verify(fileName, content, provenance);
    }

    /** Writes the archive, and its provenance file beside it. If it has none, an old one is removed. */
    public Path saveAs(Path file) {
        AtomicFiles.makeFolder(AtomicFiles.folderOf(file));
        AtomicFiles.write(file, content);
        if (provenance == null) {
            AtomicFiles.delete(provenanceOf(file));
        } else {
            AtomicFiles.write(provenanceOf(file), provenance);
        }
        return file;
    }
}
