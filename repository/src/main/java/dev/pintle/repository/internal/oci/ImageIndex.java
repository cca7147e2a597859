package dev.pintle.repository.internal.oci;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the chart behind an OCI image index or a Docker manifest list, beside which may lie images and attestations. */
final class ImageIndex {
    static final String TYPE = "application/vnd.oci.image.index.v1+json";

    /** The media types of all manifests and indexes that can be read. */
    static final List<String> READABLE_TYPES = List.of(
            ChartManifest.TYPE,
            "application/vnd.docker.distribution.manifest.v2+json",
            TYPE,
            "application/vnd.docker.distribution.manifest.list.v2+json");

    private static final int MOST_MANIFESTS = 256;

    private final OciRepository repository;
    private final OciReference reference;
    private final boolean skipsOthers;
    private final Set<String> visited = new HashSet<>();

    private ImageIndex(OciRepository repository, OciReference reference, boolean skipsOthers) {
        this.skipsOthers = skipsOthers;
        this.repository = repository;
        this.reference = reference;
    }

    static boolean isIndex(JsonValue json) {
        return json.at("manifests").value() instanceof List
                && !json.at("config").isPresent();
    }

    /**
     * The chart's manifest, if the bytes are an index that leads to one, and else the bytes themselves. Of several
     * charts, the one with the name and then the version asked for wins, and else the last, as in Helm.
     *
     * @param isThorough whether, with no chart elsewhere, the entries that are described as something else are read
     *     too. Some tools give every entry a platform
     */
    static ChartManifest follow(OciRepository repository, OciReference reference, byte[] root, boolean isThorough) {
        JsonValue json = Json.read(root);
        if (!isIndex(json)) {
            return new ChartManifest(root);
        }
        List<ChartManifest> charts = new ImageIndex(repository, reference, true).chartsIn(json);
        if (charts.isEmpty() && isThorough) {
            charts = new ImageIndex(repository, reference, false).chartsIn(json);
        }
        Comparator<ChartManifest> fit = Comparator.comparing(
                        (ChartManifest chart) -> chart.annotation("title").equals(reference.name()))
                .thenComparing(chart -> !reference.tag().isEmpty()
                        && Versions.withoutV(chart.annotation("version"))
                                .equals(Versions.withoutV(reference.version())));
        return charts.stream()
                .reduce((earlier, later) -> fit.compare(earlier, later) > 0 ? earlier : later)
                .map(chart -> chart.behind(root))
                .orElseGet(() -> new ChartManifest(root));
    }

    /** Fetches by digest, which checks the content. A missing entry fails, or a registry could choose among the charts. */
    private List<ChartManifest> chartsIn(JsonValue index) {
        List<ChartManifest> charts = new ArrayList<>();
        for (String digest : unvisitedIn(index)) {
            byte[] bytes = repository
                    .find(digest)
                    .orElseThrow(
                            () -> repository.notFound(digest).during("the index of " + reference + " is incomplete"));
            JsonValue json = Json.read(bytes);
            charts.addAll(isIndex(json) ? chartsIn(json) : List.of(new ChartManifest(bytes)));
        }
        return charts.stream().filter(ChartManifest::isChart).toList();
    }

    private List<String> unvisitedIn(JsonValue index) {
        List<String> digests = new ArrayList<>();
        for (JsonValue entry : index.items("manifests")) {
            String type = entry.text("mediaType");
            if ((type.isEmpty() || READABLE_TYPES.contains(type)) && !(skipsOthers && describesNoChart(entry))) {
                Sha256.parse(entry.text("digest"))
                        .filter(visited::add)
                        .ifPresent(hex -> digests.add(Sha256.PREFIX + hex));
            }
        }
        if (visited.size() > MOST_MANIFESTS) {
            throw new OperationFailure(
                    "the index of " + reference + " leads to more than " + MOST_MANIFESTS + " manifests");
        }
        return digests;
    }

    /** Whether the entry is described as another kind of artifact, an image for a real platform or an attestation. */
    private static boolean describesNoChart(JsonValue entry) {
        String artifactType = entry.text("artifactType");
        if (!artifactType.isEmpty()) {
            return !artifactType.startsWith("application/vnd.cncf.helm.");
        }
        String system = entry.text("platform", "os");
        return (!system.isEmpty() && !system.equals("unknown"))
                || entry.text("annotations", "vnd.docker.reference.type").equals("attestation-manifest");
    }
}
