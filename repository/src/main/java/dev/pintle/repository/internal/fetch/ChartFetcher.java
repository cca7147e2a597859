package dev.pintle.repository.internal.fetch;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.config.RepositoryFile;
import dev.pintle.repository.internal.index.Index;
import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.index.RepositoryIndexes;
import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.repository.internal.web.Downloader;
import dev.pintle.repository.internal.web.RemoteFile;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Finds the archive that a reference means, and takes it from the cache or its server. */
public record ChartFetcher(
        RepositoryFile repositoryFile,
        RepositoryIndexes indexes,
        Downloader downloader,
        RegistryCharts registries,
        ContentCache cache,
        Consumer<String> warnings) {
    private static final int MAX_MEBIBYTES = 128;
    private static final String ARCHIVE_TYPES = "application/gzip,application/octet-stream";

    public FetchedChart fetch(ChartQuery query) {
        String name = query.name();
        if (!query.repositoryUrl().isEmpty()) {
            return fromUnnamedRepository(query);
        } else if (name.startsWith(OciReference.SCHEME)) {
            return registries.pull(query);
        } else if (name.contains("://")) {
            return fromUrl(query);
        } else if (!name.contains("/")) {
            throw new OperationFailure("non-absolute URLs should be in form of repo_name/path_to_chart, got: " + name
                    + "\nThere is no such file or folder either");
        }
        String[] parts = name.split("/", 2);
        ChartRepository repository = ChartRepository.named(parts[0], repositoryFile.read())
                .orElseThrow(() -> new OperationFailure(FailureKind.NOT_FOUND, "repo " + parts[0] + " not found"));
        Index index = attempt(() -> indexes.read(repository), "no cached repo found. (try 'repo update')");
        return from(
                forRegistry(query, parts[1], repository.access().tls()),
                repository.withFallback(query.access()),
                attempt(
                        () -> index.choose(parts[1], query.version()),
                        "chart \"" + parts[1] + "\" matching " + query.version() + " not found in " + parts[0]
                                + " index. (try 'repo update')"));
    }

    private FetchedChart fromUnnamedRepository(ChartQuery query) {
        ChartRepository repository = ChartRepository.unnamed(query.repositoryUrl(), query.access());
        Index index;
        try {
            index = indexes.refresh(repository, Runnable::run);
        } catch (OperationFailure e) {
            throw repository.unusable(e);
        }
        ChartRepository added =
                ChartRepository.at(repository.url(), repositoryFile.read()).orElse(repository);
        return from(
                forRegistry(query, query.name(), TlsFiles.NONE),
                query.access().hasCredentials() ? repository : added.withFallback(query.access()),
                attempt(
                        () -> index.choose(query.name(), query.version()),
                        "chart \"" + query.name() + "\""
                                + (query.version().isEmpty() ? "" : " version \"" + query.version() + "\"")
                                + " not found in " + repository.displayUrl() + " repository"));
    }

    /** Downloads an archive by its URL, with the credentials and certificates of an added repository whose index lists it. */
    private FetchedChart fromUrl(ChartQuery query) {
        String url = query.name();
        RemoteFile wanted = downloader.file(url, ServerAccess.NONE);
        ChartRepository owner = repositoryFile.read().stream()
                .filter(repository -> !repository.access().equals(ServerAccess.NONE) && lists(repository, wanted))
                .findFirst()
                .orElse(wanted.repository());
        return download(query, owner.withFallback(query.access()), url, Optional.empty());
    }

    private boolean lists(ChartRepository repository, RemoteFile wanted) {
        String file = wanted.url().replaceFirst("(?s)[?#].*", "").replaceFirst("(?s).*/", "");
        try {
            return indexes.read(repository).charts().values().stream()
                    .flatMap(List::stream)
                    .anyMatch(entry -> entry.url().contains(file)
                            && downloader.file(repository, entry.url()).url().equals(wanted.url()));
        } catch (OperationFailure unusableIndex) {
            return false;
        }
    }

    /**
     * The query for a registry that an index may point to. As in Helm, the repository's credentials do not go there.
     *
     * @param stored the repository's TLS files, which serve where the query has none
     */
    private static ChartQuery forRegistry(ChartQuery query, String chart, TlsFiles stored) {
        TlsFiles given = query.access().tls();
        TlsFiles client = given.certFile().isEmpty() ? stored : given;
        TlsFiles tls = new TlsFiles(
                (given.caFile().isEmpty() ? stored : given).caFile(),
                client.certFile(),
                client.keyFile(),
                given.insecure());
        ServerAccess access = query.access().withCredentials("", "").withTls(tls);
        return new ChartQuery(chart, query.version(), "", access, query.checksDigest(), query.checks());
    }

    /** Fetches the version that an entry of the repository's index describes. The query has the name that the entry is listed under, and its access is for a registry. */
    public FetchedChart from(ChartQuery query, ChartRepository repository, IndexEntry entry) {
        if (entry.url().isEmpty()) {
            throw new OperationFailure("chart \"" + entry.name() + "\" has no downloadable URLs");
        }
        Optional<String> digest = Sha256.parse(entry.digest()).filter(hex -> query.checksDigest());
        if (query.checksDigest() && digest.isEmpty() && !entry.digest().isEmpty()) {
            warnings.accept("the index gives no SHA-256 digest for " + entry.name() + " " + entry.version()
                    + ", so the download is not checked");
        }
        return entry.url().startsWith(OciReference.SCHEME)
                ? registries.pull(query, entry, digest)
                : download(query, repository, entry.url(), digest);
    }

    private FetchedChart download(ChartQuery query, ChartRepository repository, String file, Optional<String> digest) {
        RemoteFile remote = downloader.file(repository, file);
        String source = remote.toString();
        query.checks().requireNoVerifier(source);

        Optional<byte[]> cached = digest.flatMap(cache::find);
        byte[] bytes = cached.orElseGet(() -> downloader.read(
                remote, call -> call.header("Accept", ARCHIVE_TYPES).download(source, MAX_MEBIBYTES)));
        FetchedChart download = FetchedChart.of(FetchedChart.archiveOf(source, bytes), remote.name());
        if (cached.isEmpty() && digest.isPresent()) {
            requireDigest(source, bytes, digest.get());
            cache.keep(bytes);
        }
        RemoteFile provenance = remote.withEnding(".prov");
        return download.withProvenance(
                query.checks(), remote.name(), provenance.toString(), () -> downloader.read(provenance, call -> call));
    }

    private static void requireDigest(String source, byte[] bytes, String promised) {
        String actual = Sha256.of(bytes);
        if (!actual.equals(promised)) {
            throw digestMismatch(source + " has sha256:" + actual, promised);
        }
    }

    static OperationFailure digestMismatch(String found, String promised) {
        return new OperationFailure(
                "digest mismatch: " + found + ", but the index says sha256:" + promised
                        + "\nIf the repository has changed, run 'repo update'. If its digests are stale and you trust it, use --skip-digest-check");
    }

    private static <T> T attempt(Supplier<T> work, String activity) {
        try {
            return work.get();
        } catch (OperationFailure e) {
            throw e.during(activity);
        }
    }
}
