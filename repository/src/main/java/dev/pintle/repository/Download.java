package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.repository.internal.fetch.FetchedChart;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A chart that has been fetched and checked. Immutable. */
public final class Download {
    private final FetchedChart chart;

    Download(FetchedChart chart) {
        this.chart = chart;
    }

    /** Who signed it, if the reference had a keyring. */
    public Optional<Provenance> provenance() {
        return Optional.ofNullable(chart.signature()).map(signature -> new Provenance(archive(), signature));
    }

    public ChartArchive archive() {
        return chart.archive();
    }

    /** The name that it had on the server. */
    public String fileName() {
        return chart.fileName();
    }

    /** Why there is no provenance file, if one was asked for. */
    public Optional<String> provenanceFailure() {
        return Optional.of(chart.provenanceFailure()).filter(reason -> !reason.isEmpty());
    }

    /**
     * Writes the archive and any provenance file, each atomically, into a folder that exists. Returns the archive's file.
     *
     * @throws dev.pintle.chart.ChartException if it would replace a file with a chart that does not load
     */
    public Path saveIn(Path folder) {
        Path file = folder.resolve(fileName());
        if (Files.exists(file)) {
            archive().load();
        }
        return RepositoryException.guard(() -> {
            AtomicFiles.write(file, archive().toBytes());
            if (chart.provenance() != null) {
                AtomicFiles.write(Artifact.provenanceOf(file), chart.provenance());
            }
            return file;
        });
    }
}
