package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.repository.internal.index.IndexBuilder;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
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

    Path write(RepositoryContext context) {
        IndexBuilder index = new IndexBuilder(context.clock(), context::warn);
        index.addFolder(context.path(folder), baseUrl);
        if (earlier != null && Files.notExists(context.path(earlier))) {
            AtomicFiles.write(context.path(earlier), new IndexBuilder(context.clock(), context::warn).toBytes(asJson));
        } else if (earlier != null) {
            try {
                index.merge(context.path(earlier));
            } catch (OperationFailure e) {
                throw e.during("merge failed: error loading " + earlier);
            }
        }
        Path file = context.path(folder).resolve("index.yaml");
        AtomicFiles.writeShared(file, index.toBytes(asJson));
        return file;
    }
}
