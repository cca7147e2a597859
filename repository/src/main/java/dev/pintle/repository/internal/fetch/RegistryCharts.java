package dev.pintle.repository.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.config.RegistryLogins;
import dev.pintle.repository.internal.index.IndexEntry;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.repository.internal.oci.ChartManifest;
import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.oci.OciReferrers;
import dev.pintle.repository.internal.oci.OciRepository;
import dev.pintle.repository.internal.oci.SignedVersions;
import dev.pintle.repository.internal.oci.VersionTags;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Pulls and pushes charts, as Helm lays them out in a registry. */
public record RegistryCharts(
        RegistryLogins logins, ContentCache cache, Clock clock, Consumer<VersionTags.Tagged> onPulled) {
    /** A chart's manifest, with the tag or digest that it was found under. */
    public record Found(OciRepository repository, VersionTags.Tagged tagged, OciReferrers attachments) {}

    /** Finds a chart's manifest, and leaves its archive in the registry. */
    public Found resolve(ChartQuery wanted) {
        if (!wanted.name().startsWith(OciReference.SCHEME)) {
            throw new OperationFailure(wanted + " is not in a registry: the reference must start with oci://");
        }
        Found found = find(wanted);
        found.tagged().manifest().requireChart();
        return found;
    }

    FetchedChart pull(ChartQuery wanted) {
        return pull(wanted, find(wanted));
    }

    /**
     * Pulls the chart that an entry of a repository's index points to. Nobody signs an index, so with a verifier the
     * signed chart must have the name that was asked for and the entry's version.
     *
     * @param asked has the chart's name in the index
     * @param digest the entry's, in hex. Indexes give that of the archive or that of the manifest
     */
    FetchedChart pull(ChartQuery asked, IndexEntry entry, Optional<String> digest) {
        OciReference target = OciReference.parse(entry.url());
        String version = target.tag().isEmpty() && target.digest().isEmpty() ? entry.version() : "";
        ChartQuery wanted = new ChartQuery(entry.url(), version, "", asked.access(), true, asked.checks());
        Found found = find(wanted);
        ChartManifest manifest = found.tagged().manifest();
        if (!asked.checks().verifiers().isEmpty()) {
            JsonValue signed = Json.read(found.repository().blob(manifest.configDigest()));
            if (!signed.text("name").equals(asked.name()) || !hasVersion(signed, entry.version())) {
                throw new OperationFailure(asked.name() + " " + entry.version() + " is refused: the index points to "
                        + target + ", and the chart that was signed is " + signed.text("name") + " "
                        + signed.text("version"));
            }
        }
        if (digest.isPresent() && !manifest.isNamedBy(Sha256.PREFIX + digest.get())) {
            throw ChartFetcher.digestMismatch(
                    target + " has the manifest " + manifest.digest() + " and the archive " + manifest.chartDigest(),
                    digest.get());
        }
        return pull(wanted, found);
    }

    private FetchedChart pull(ChartQuery wanted, Found found) {
        OciRepository repository = found.repository();
        OciReference exact = found.tagged().reference();
        ChartManifest manifest = found.tagged().manifest();
        FetchedChart download = FetchedChart.of(archive(repository, exact, manifest.chartDigest()), exact.fileName());
        onPulled.accept(found.tagged());
        // Under a tag, the signed name ties the archive to that version. A digest needs no such tie.
        return download.withProvenance(
                wanted.checks(),
                exact.digest().isEmpty() ? exact.fileName() : download.archive().fileName(),
                OciReference.SCHEME + exact + ".prov",
                () -> repository.blob(manifest.provenanceDigest()));
    }

    /** Reads the tag once, so that the manifest which is verified is the one which is used. */
    private Found find(ChartQuery wanted) {
        OciReference given = OciReference.parse(wanted.name());
        if (!given.tag().isEmpty()
                && !wanted.version().isEmpty()
                && !given.version().equals(wanted.version())) {
            throw new OperationFailure(
                    "chart reference and version mismatch: " + wanted.version() + " is not " + given.version());
        }
        OciRepository repository = repository(given, wanted.access(), false);
        VersionTags.Tagged tagged = !given.tag().isEmpty()
                        || (!given.digest().isEmpty() && wanted.version().isEmpty())
                ? new VersionTags.Tagged(
                        given, repository.manifest(given.tag().isEmpty() ? given.digest() : given.tag()))
                : new VersionTags(repository).resolve(given, wanted.version());
        OciReference exact = tagged.reference();
        ChartManifest manifest = tagged.manifest();
        if (!exact.digest().isEmpty() && !exact.digest().equals(manifest.digest())) {
            throw new OperationFailure(
                    "chart reference digest mismatch: " + manifest.digest() + " is not " + exact.digest());
        }
        Found found = new Found(repository, tagged, new OciReferrers(repository, manifest, clock));
        wanted.checks().verifiers().forEach(verifier -> verifier.accept(found));
        if (!wanted.checks().verifiers().isEmpty() && exact.digest().isEmpty()) {
            requireOwnName(exact, Json.read(repository.blob(manifest.configDigest())));
        }
        return found;
    }

    /** A signature covers no tag, so whoever can push could put an older chart of the same signer under this one. */
    private static void requireOwnName(OciReference asked, JsonValue metadata) {
        boolean namesVersion = asked.version().matches("v?\\d+\\.\\d+\\.\\d+.*");
        if (!("/" + asked.repository()).endsWith("/" + metadata.text("name"))
                || (namesVersion && !hasVersion(metadata, asked.version()))) {
            throw new OperationFailure(asked + " is refused: the chart that was signed is " + metadata.text("name")
                    + " " + metadata.text("version")
                    + "\nThe tag has been moved, or the chart renamed. If that is meant, name it by its digest");
        }
    }

    private static boolean hasVersion(JsonValue metadata, String version) {
        return Versions.withoutV(version).equals(Versions.withoutV(metadata.text("version")));
    }

    /** The newest version among the tags that is wanted: a version, a range or, for any release, nothing. */
    public String version(String url, String wanted, ServerAccess access) {
        return new VersionTags(repository(OciReference.parse(url), access, false)).choose(wanted);
    }

    private ChartArchive archive(OciRepository repository, OciReference reference, String digest) {
        Optional<byte[]> cached = cache.find(digest.substring(Sha256.PREFIX.length()));
        byte[] bytes = cached.orElseGet(() -> repository.blob(digest));
        ChartArchive archive = FetchedChart.archiveOf(reference.toString(), bytes);
        if (cached.isEmpty()) {
            cache.keep(bytes);
        }
        return archive;
    }

    /** Uploads an archive, and the provenance file beside it if there is one. */
    public VersionTags.Tagged push(Path file, String remote, ServerAccess access, boolean replacesSigned) {
        requirePushable(file, remote);
        ChartArchive archive = ChartArchive.read(file);
        Chart chart = archive.load();
        OciReference target = OciReference.parse(Urls.withoutFinalSlashes(remote) + "/" + chart.name());
        Map<String, byte[]> layers = new HashMap<>(Map.of(ChartManifest.CHART, archive.toBytes()));
        Path provenance = Artifact.provenanceOf(file);
        if (Files.exists(provenance)) {
            layers.put(ChartManifest.PROVENANCE, GoString.bytes(LocalFiles.read(provenance)));
        }
        byte[] config = Json.write(chart.metadata()).getBytes(UTF_8);
        ChartManifest manifest = ChartManifest.of(config, layers, modified(file));
        OciReference tagged = target.withVersion(chart.version());
        OciRepository repository = repository(tagged, access, true);
        Optional<ChartManifest> kept = replacesSigned
                ? Optional.empty()
                : new SignedVersions(repository, clock).manifestToKeep(tagged, manifest);
        if (kept.isPresent()) {
            return new VersionTags.Tagged(tagged, kept.get());
        }
        repository.putBlob(config);
        layers.values().forEach(repository::putBlob);
        repository.putManifest(tagged.tag(), manifest);
        return new VersionTags.Tagged(tagged, manifest);
    }

    private static void requirePushable(Path file, String remote) {
        if (!remote.startsWith(OciReference.SCHEME)) {
            throw new OperationFailure(
                    remote.contains("://")
                            ? "scheme \"" + Urls.scheme(remote)
                                    + "\" not supported: a chart is pushed to oci://HOST/PATH"
                            : "scheme prefix missing from remote (e.g. \"oci://\")");
        } else if (Files.isDirectory(file)) {
            throw new OperationFailure("cannot push directory, must provide chart archive (.tgz)");
        }
    }

    private String modified(Path file) {
        try {
            return new GoTime(
                            Files.getLastModifiedTime(file).toInstant().truncatedTo(ChronoUnit.SECONDS),
                            Zone.local(clock))
                    .marshalled();
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    private OciRepository repository(OciReference reference, ServerAccess access, boolean forPushing) {
        return new OciRepository(logins.connect(reference.host(), access), reference, forPushing);
    }
}
