package dev.pintle.repository.internal.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The OCI manifest of a chart. One that is made here has Helm's bytes, and so Helm's digest. One that lies behind an
 * image index goes by the digest of that index, which is what Helm prints and cosign signs.
 */
public final class ChartManifest {
    public static final String CHART = "application/vnd.cncf.helm.chart.content.v1.tar+gzip";
    public static final String PROVENANCE = "application/vnd.cncf.helm.chart.provenance.v1.prov";
    static final String TYPE = "application/vnd.oci.image.manifest.v1+json";

    private static final String CONFIG = "application/vnd.cncf.helm.config.v1+json";
    private static final String OLD_CHART = "application/tar+gzip";
    private static final String IMAGE = "org.opencontainers.image.";
    private static final List<String> IMAGE_CONFIGS =
            List.of("application/vnd.oci.image.config.v1+json", "application/vnd.docker.container.image.v1+json");

    private final byte[] bytes;

    /** What the tag or digest names: the manifest itself, or the outermost index above it. */
    private final byte[] root;

    ChartManifest(byte[] bytes) {
        this(bytes, bytes);
    }

    private ChartManifest(byte[] bytes, byte[] root) {
        this.bytes = bytes;
        this.root = root;
    }

    ChartManifest behind(byte[] index) {
        return new ChartManifest(bytes, index);
    }

    /**
     * Describes the blobs.
     *
     * @param config the chart's metadata as JSON
     * @param layers by media type
     */
    public static ChartManifest of(byte[] config, Map<String, byte[]> layers, String created) {
        List<JsonValue> described = layers.entrySet().stream()
                .map(layer -> descriptor(layer.getKey(), layer.getValue()))
                .sorted(Comparator.comparing(layer -> layer.text("digest")))
                .toList();
        return new ChartManifest(Json.write(JsonValue.EMPTY
                        .with("schemaVersion", 2)
                        .with("config", descriptor(CONFIG, config))
                        .with("layers", described)
                        .with("annotations", annotations(Json.read(config), created)))
                .getBytes(UTF_8));
    }

    static JsonValue descriptor(String mediaType, byte[] content) {
        return JsonValue.EMPTY
                .with("mediaType", mediaType)
                .with("digest", Sha256.PREFIX + Sha256.of(content))
                .with("size", content.length);
    }

    /** The chart's own annotations replace any but the title and the version. */
    private static Map<String, String> annotations(JsonValue chart, String created) {
        Map<String, String> annotations = new TreeMap<>(GoMaps.KEY_ORDER);
        annotations.put(IMAGE + "description", chart.text("description"));
        annotations.put(IMAGE + "url", chart.text("home"));
        annotations.put(IMAGE + "created", created);
        annotations.put(
                IMAGE + "source",
                chart.items("sources").stream().map(JsonValue::text).findFirst().orElse(""));
        annotations.put(
                IMAGE + "authors",
                chart.items("maintainers").stream()
                        .map(author -> author.text("name")
                                + (author.text("email").isEmpty() ? "" : " (" + author.text("email") + ")"))
                        .collect(Collectors.joining(", ")));
        annotations.values().removeIf(String::isBlank);
        annotations.putAll(chart.texts("annotations"));
        annotations.put(IMAGE + "title", chart.text("name"));
        annotations.put(IMAGE + "version", chart.text("version"));
        return annotations;
    }

    byte[] bytes() {
        return bytes;
    }

    public String digest() {
        return Sha256.PREFIX + Sha256.of(root);
    }

    /** Whether the digest is that of the chart's archive, of its manifest, or of the outermost index above it. */
    public boolean isNamedBy(String digest) {
        return List.of(chartDigest(), Sha256.PREFIX + Sha256.of(bytes), digest())
                .contains(digest);
    }

    /** The descriptor by which a signature refers to the chart. */
    JsonValue asSubject() {
        JsonValue json = Json.read(root);
        String implied = ImageIndex.isIndex(json) ? ImageIndex.TYPE : TYPE;
        return descriptor(json.text("mediaType").isEmpty() ? implied : json.text("mediaType"), root);
    }

    /** One of the annotations {@code org.opencontainers.image.*}, or empty. */
    String annotation(String name) {
        return Json.read(bytes).text("annotations", IMAGE + name);
    }

    public boolean isChart() {
        return Json.read(bytes).text("config", "mediaType").equals(CONFIG);
    }

    /** Whether it describes a container image, or is an index with no chart in it, and so no chart or plugin. */
    boolean isImage() {
        JsonValue manifest = Json.read(bytes);
        return !manifest.items("manifests").isEmpty() || IMAGE_CONFIGS.contains(manifest.text("config", "mediaType"));
    }

    public void requireChart() {
        if (!isChart()) {
            throw new OperationFailure("could not load config with mediatype " + CONFIG + ": this is not a chart");
        }
    }

    public String chartDigest() {
        requireChart();
        return layer(CHART).or(() -> layer(OLD_CHART)).orElseThrow(() -> lacks(CHART));
    }

    /** That of the chart's metadata. */
    public String configDigest() {
        requireChart();
        return Sha256.PREFIX
                + Sha256.parse(Json.read(bytes).text("config", "digest")).orElseThrow(() -> lacks(CONFIG));
    }

    public String provenanceDigest() {
        return layer(PROVENANCE).orElseThrow(() -> lacks(PROVENANCE));
    }

    /** The digests of the layers that have a true one, as tools that push plain files name them. */
    public Map<String, String> layersByTitle() {
        Map<String, String> digests = new LinkedHashMap<>();
        for (JsonValue layer : Json.read(bytes).items("layers")) {
            Sha256.parse(layer.text("digest"))
                    .ifPresent(hex ->
                            digests.putIfAbsent(layer.text("annotations", IMAGE + "title"), Sha256.PREFIX + hex));
        }
        return digests;
    }

    /** The digest goes into a URL and a file name, so only a true one counts. */
    Optional<String> layer(String mediaType) {
        return Json.read(bytes).items("layers").stream()
                .filter(layer -> layer.text("mediaType").equals(mediaType))
                .flatMap(layer -> Sha256.parse(layer.text("digest")).stream())
                .map(hex -> Sha256.PREFIX + hex)
                .findFirst();
    }

    private static OperationFailure lacks(String mediaType) {
        return new OperationFailure("manifest does not contain a layer with mediatype " + mediaType);
    }
}
