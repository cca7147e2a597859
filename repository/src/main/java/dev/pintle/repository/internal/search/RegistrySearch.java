package dev.pintle.repository.internal.search;

import dev.pintle.repository.internal.config.RegistryLogins;
import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.repository.internal.oci.ChartManifest;
import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.oci.OciRepository;
import dev.pintle.repository.internal.oci.VersionTags;
import dev.pintle.repository.internal.web.ChartRepository;
import dev.pintle.repository.internal.web.Downloader;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lists the versions of one chart in a registry, from its tags. Each version's metadata takes two more requests. */
public final class RegistrySearch {
    private final IndexSearch search;
    private final OciReference chart;
    private final OciRepository repository;
    private final Consumer<String> warnings;

    /** Set by the first failure to read metadata, such as a rate limit, after which the registry is left alone. */
    private final AtomicBoolean skipsMetadata = new AtomicBoolean();

    /** The search's text is the chart's {@code oci://} reference. */
    public RegistrySearch(IndexSearch search, ServerAccess access, RegistryLogins logins, Consumer<String> warnings) {
        this.search = search;
        this.chart = OciReference.parse(Urls.withoutFinalSlashes(search.text()));
        if (search.isExpression() || !chart.tag().isEmpty() || !chart.digest().isEmpty()) {
            throw new OperationFailure(
                    "a registry is searched for one chart, as oci://HOST/PATH/CHART, with no tag, digest or regular expression");
        }
        this.repository = new OciRepository(logins.connect(chart.host(), access), chart, false);
        this.warnings = warnings;
    }

    /** The newest comes first. Tags that are no version, or hold no chart, are left out. */
    public List<IndexSearch.Hit> run() {
        List<String> versions = new VersionTags(repository).list(search.parsedRange());
        Stream<IndexEntry> entries = search.wantsAllVersions()
                ? Downloader.WORKERS.map(versions, this::describe).stream().flatMap(Optional::stream)
                : versions.stream()
                        .map(this::describe)
                        .flatMap(Optional::stream)
                        .limit(1);
        String url = OciReference.SCHEME + chart;
        String parent = url.substring(0, url.lastIndexOf('/'));
        ChartRepository owner = new ChartRepository(parent, parent, ServerAccess.NONE);
        Set<String> shown = new HashSet<>();
        return entries.filter(entry -> shown.add(Versions.withoutV(entry.version())))
                .map(entry -> new IndexSearch.Hit(owner, chart.name(), entry))
                .toList();
    }

    private Optional<IndexEntry> describe(String version) {
        OciReference tagged = chart.withVersion(version);
        return metadataOf(tagged)
                .map(metadata -> new IndexEntry(
                        chart.name(),
                        version,
                        printable(metadata.text("appVersion")),
                        printable(metadata.text("description")),
                        "",
                        "",
                        OciReference.SCHEME + tagged));
    }

    private Optional<JsonValue> metadataOf(OciReference tagged) {
        try {
            return skipsMetadata.get()
                    ? Optional.of(JsonValue.EMPTY)
                    : repository
                            .probeManifest(tagged.tag())
                            .filter(ChartManifest::isChart)
                            .map(manifest -> Json.read(repository.blob(manifest.configDigest())));
        } catch (OperationFailure e) {
            if (!skipsMetadata.getAndSet(true)) {
                warnings.accept("some versions are listed by their tags alone, since " + tagged + " cannot be read: "
                        + e.getMessage());
            }
            return Optional.of(JsonValue.EMPTY);
        }
    }

    /** As Helm cleans a chart's metadata: white space becomes a space, and control characters go. */
    private static String printable(String text) {
        return text.replaceAll("\\s", " ").replaceAll("[\\p{Cc}\\p{Cf}]", "");
    }
}
