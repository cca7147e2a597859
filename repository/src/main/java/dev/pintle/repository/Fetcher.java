package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.ChartException;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.index.Index;
import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.oci.Reference;
import dev.pintle.repository.internal.store.Sha256;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds the archive that a reference means, and takes it from the cache or its server. */
record Fetcher(RepositoryContext context, ChartReference reference) {
    private static final int MAX_MEBIBYTES = 128;
    private static final String ARCHIVE_TYPES = "application/gzip,application/octet-stream";

    Download fetch() {
        String name = reference.name;
        if (!reference.repositoryUrl.isEmpty()) {
            return fromUnnamedRepository();
        } else if (name.startsWith(Reference.SCHEME)) {
            return new OciCharts(context, reference.access).pull(reference);
        } else if (name.contains("://")) {
            return fromUrl(name);
        } else if (!name.contains("/")) {
            throw new OperationFailure("non-absolute URLs should be in form of repo_name/path_to_chart, got: " + name
                    + "\nThere is no such file or folder either");
        }
        String[] parts = name.split("/", 2);
        Repository repository = RepositoryList.named(
                        parts[0], context.repositoryFile().read())
                .orElseThrow(() -> new OperationFailure("repo " + parts[0] + " not found"));
        Index index = attempt(() -> context.index(repository), "no cached repo found. (try 'repo update')");
        return from(
                repository.orElse(reference.access),
                attempt(
                        () -> index.choose(parts[1], reference.version),
                        "chart \"" + parts[1] + "\" matching " + reference.version + " not found in " + parts[0]
                                + " index. (try 'repo update')"));
    }

    private Download fromUnnamedRepository() {
        Repository repository = Repository.unnamed(reference.repositoryUrl, reference.access);
        Index index;
        try {
            index = context.refresh(repository, Runnable::run);
        } catch (OperationFailure e) {
            throw RepositoryList.unusable(repository, e);
        }
        Repository added = context.repositoryFile().read().stream()
                .filter(each -> Urls.areEqual(each.url(), repository.url()))
                .findFirst()
                .orElse(repository);
        return from(
                reference.access.hasLogin() ? repository : added.orElse(reference.access),
                attempt(
                        () -> index.choose(reference.name, reference.version),
                        "chart \"" + reference.name + "\""
                                + (reference.version.isEmpty() ? "" : " version \"" + reference.version + "\"")
                                + " not found in " + repository.displayUrl() + " repository"));
    }

    /** An added repository lends its login and certificates to the URLs that its index has. */
    private Download fromUrl(String url) {
        RemoteFile wanted = RemoteFile.of(context, Repository.unnamed(url, Access.standard()), url);
        Repository owner = context.repositoryFile().read().stream()
                .filter(repository -> !repository.access.equals(Access.standard()) && lists(repository, wanted))
                .findFirst()
                .orElseGet(() -> Repository.unnamed(url, Access.standard()));
        return download(owner.orElse(reference.access), url, Optional.empty());
    }

    private boolean lists(Repository repository, RemoteFile wanted) {
        String file = wanted.url().replaceFirst("(?s)[?#].*", "").replaceFirst("(?s).*/", "");
        try {
            return context.index(repository).charts().values().stream()
                    .flatMap(List::stream)
                    .anyMatch(entry -> entry.url().contains(file)
                            && RemoteFile.of(context, repository, entry.url())
                                    .url()
                                    .equals(wanted.url()));
        } catch (OperationFailure unusableIndex) {
            return false;
        }
    }

    Download from(Repository repository, IndexEntry entry) {
        if (entry.url().isEmpty()) {
            throw new OperationFailure("chart \"" + entry.name() + "\" has no downloadable URLs");
        } else if (entry.url().startsWith(Reference.SCHEME)) {
            // The repository's login and certificates are not for a registry that its index points to.
            return new OciCharts(context, Access.standard().plainHttp(reference.access.plainHttp))
                    .pull(ChartReference.of(entry.url())
                            .version(Reference.parse(entry.url()).tag().isEmpty() ? entry.version() : "")
                            .checkedAs(reference));
        }
        Optional<String> digest = Sha256.parse(entry.digest()).filter(hex -> reference.checksDigest);
        if (reference.checksDigest && digest.isEmpty() && !entry.digest().isEmpty()) {
            context.warn("the index gives no SHA-256 digest for " + entry.name() + " " + entry.version()
                    + ", so the download is not checked");
        }
        return download(repository, entry.url(), digest);
    }

    private Download download(Repository repository, String file, Optional<String> digest) {
        RemoteFile remote = RemoteFile.of(context, repository, file);
        String source = remote.toString();
        if (reference.verifier != null) {
            throw cannotCarrySignature(source);
        }

        Optional<byte[]> cached = digest.flatMap(context.contentCache()::find);
        byte[] bytes = cached.orElseGet(
                () -> remote.read(call -> call.header("Accept", ARCHIVE_TYPES).download(source, MAX_MEBIBYTES)));
        Download download = Download.of(archive(source, bytes), remote.name());
        if (cached.isEmpty() && digest.isPresent()) {
            requireDigest(source, bytes, digest.get());
            context.contentCache().keep(bytes, context::warn);
        }
        RemoteFile provenance = remote.withEnding(".prov");
        return download.withProvenance(
                reference, remote.name(), provenance.toString(), () -> provenance.read(call -> call));
    }

    static OperationFailure cannotCarrySignature(String source) {
        return new OperationFailure(
                source + " is refused: it is not in a registry, and only an oci:// chart can carry a cosign signature");
    }

    private static void requireDigest(String source, byte[] bytes, String promised) {
        String actual = Sha256.of(bytes);
        if (!actual.equals(promised)) {
            throw new OperationFailure(
                    "digest mismatch: " + source + " has sha256:" + actual + ", but the index says sha256:" + promised
                            + "\nIf the repository has changed, run 'repo update'. If its digests are stale and you trust it, use --skip-digest-check");
        }
    }

    static ChartArchive archive(String source, byte[] bytes) {
        try {
            return ChartArchive.read(source, new ByteArrayInputStream(bytes));
        } catch (ChartException | IOException e) {
            boolean isPage = GoString.of(Arrays.copyOf(bytes, 64)).strip().startsWith("<");
            throw new OperationFailure(
                    e.getMessage() + (isPage ? "\nThe server sent a web page, such as a login or an error page" : ""),
                    e);
        }
    }

    private static <T> T attempt(Supplier<T> work, String activity) {
        try {
            return work.get();
        } catch (OperationFailure e) {
            throw e.during(activity);
        }
    }
}
