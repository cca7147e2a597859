package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A chart that has been fetched and checked. Immutable. */
public final class Download {
    private final ChartArchive archive;
    private final String fileName;
    private final byte @Nullable [] provenance;
    private final String provenanceFailure;
    private final @Nullable Provenance verified;

    private Download(
            ChartArchive archive,
            String fileName,
            byte @Nullable [] provenance,
            String provenanceFailure,
            @Nullable Provenance verified) {
        this.archive = archive;
        this.fileName = fileName;
        this.provenance = provenance;
        this.provenanceFailure = provenanceFailure;
        this.verified = verified;
    }

    /** The server chooses the name, so one that could be anything but an archive's gives way to the chart's own. */
    static Download of(ChartArchive archive, String fileName) {
        return new Download(
                archive,
                fileName.matches("[^._/\\\\:\\p{Cntrl}][^/\\\\:\\p{Cntrl}]*\\.(tgz|tar\\.gz)")
                        ? fileName
                        : archive.fileName(),
                null,
                "",
                null);
    }

    /**
     * Fetches and checks the provenance file, as far as the reference asks for that.
     *
     * @param signedName the archive's name in that file
     */
    Download withProvenance(ChartReference wanted, String signedName, String source, Supplier<byte[]> fetch) {
        Keyring keyring = wanted.keyring;
        if (keyring == null && !wanted.wantsProvenance) {
            return this;
        }
        byte[] file;
        try {
            file = fetch.get();
        } catch (OperationFailure e) {
            if (keyring != null) {
                throw e.during("failed to fetch provenance \"" + source + "\"");
            }
            return new Download(archive, fileName, null, e.getMessage(), null);
        }
        return new Download(
                archive, fileName, file, "", keyring == null ? null : keyring.verify(signedName, archive, file));
    }

    /** Who signed it, if the reference had a keyring. */
    public Optional<Provenance> provenance() {
        return Optional.ofNullable(verified);
    }

    public ChartArchive archive() {
        return archive;
    }

    /** The name that it had on the server. */
    public String fileName() {
        return fileName;
    }

    /** Why there is no provenance file, if one was asked for. */
    public Optional<String> provenanceFailure() {
        return provenanceFailure.isEmpty() ? Optional.empty() : Optional.of(provenanceFailure);
    }

    /**
     * Writes the archive and any provenance file, each atomically, into a folder that exists. Returns the archive's file.
     *
     * @throws dev.pintle.chart.ChartException if it would replace a file with a chart that does not load
     */
    public Path saveIn(Path folder) {
        Path file = folder.resolve(fileName);
        if (Files.exists(file)) {
            archive.load();
        }
        return RepositoryException.guard(() -> {
            AtomicFiles.write(file, archive.toBytes());
            if (provenance != null) {
                AtomicFiles.write(folder.resolve(fileName + ".prov"), provenance);
            }
            return file;
        });
    }
}
