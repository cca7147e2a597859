package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.repository.internal.index.IndexBuilder;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request to write the {@code index.yaml} of a folder of archives. Immutable: each method returns a changed copy. */
public final class IndexRequest {
    private final Path folder;
    private final String baseUrl;
    private final @Nullable Path earlier;
    private final boolean asJson;

    private IndexRequest(Path folder, String baseUrl, @Nullable Path earlier, boolean asJson) {
        this.folder = requireNonNull(folder);
        this.baseUrl = requireNonNull(baseUrl);
        this.earlier = earlier;
        this.asJson = asJson;
    }

    /** Takes the archives there and one level below. One that does not load is left out, with a warning. */
    public static IndexRequest of(Path folder) {
        return new IndexRequest(folder, "", null, false);
    }

    /** Where the folder is served. By default the charts' URLs are relative. */
    public IndexRequest url(String url) {
        return new IndexRequest(folder, url, earlier, asJson);
    }

    /** Keeps that index's entries too, apart from versions that the folder has. If it is missing it is made, empty. */
    public IndexRequest merging(Path index) {
        return new IndexRequest(folder, baseUrl, requireNonNull(index), asJson);
    }

    /** Whether the index is written as JSON. Its name is {@code index.yaml} all the same. */
    public IndexRequest json(boolean json) {
        return new IndexRequest(folder, baseUrl, earlier, json);
    }

    Path write(Path workingFolder, Clock clock, Consumer<String> warnings) {
        IndexBuilder index = new IndexBuilder(clock, warnings);
        index.addFolder(workingFolder.resolve(folder), baseUrl);
        if (earlier != null && Files.notExists(workingFolder.resolve(earlier))) {
            AtomicFiles.write(workingFolder.resolve(earlier), new IndexBuilder(clock, warnings).toBytes(asJson));
        } else if (earlier != null) {
            try {
                index.merge(workingFolder.resolve(earlier));
            } catch (OperationFailure e) {
                throw e.during("merge failed: error loading " + earlier);
            }
        }
        Path file = workingFolder.resolve(folder).resolve("index.yaml");
        AtomicFiles.writeShared(file, index.toBytes(asJson));
        return file;
    }
}
