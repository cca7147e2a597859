package dev.pintle.repository.internal.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The files that are attached to one chart, such as signatures. */
public record OciReferrers(OciRepository repository, ChartManifest subject, Clock clock) {
    private static final String NO_CONFIG = "application/vnd.oci.empty.v1+json";

    /** For the manifests that are read, and for their layers together. It is cosign's limit for layers. */
    private static final int MOST_FILES = 1000;

    /** Where a manifest has no artifact type, or a tool overlooks it, the list has the type of its config or its own. */
    private static final Pattern VAGUE_TYPE = Pattern.compile("|.*\\.(?:empty|config|unknown|manifest)\\..*");

    /**
     * Descriptors of the layers whose media type, or whose manifest's config's, starts so. A manifest that is listed,
     * but has been deleted, is passed over.
     *
     * @param failures hears of each list or manifest that cannot be read, after which the search goes on
     */
    public List<JsonValue> referring(String mediaType, Consumer<OperationFailure> failures) {
        List<String> digests = listed(failures).stream()
                .filter(entry -> mayHold(entry.text("artifactType"), mediaType))
                .flatMap(entry -> Sha256.parse(entry.text("digest")).stream())
                .distinct()
                .toList();
        List<JsonValue> layers = new ArrayList<>();
        if (digests.size() > MOST_FILES) {
            failures.accept(tooMany("referrers"));
        }
        for (String hex : digests.subList(0, Math.min(digests.size(), MOST_FILES))) {
            try {
                JsonValue manifest = manifest(Sha256.PREFIX + hex);
                boolean takesAll = manifest.text("config", "mediaType").startsWith(mediaType);
                manifest.items("layers").stream()
                        .filter(layer -> takesAll || layer.text("mediaType").startsWith(mediaType))
                        .forEach(layers::add);
            } catch (OperationFailure e) {
                failures.accept(e);
            }
            if (layers.size() > MOST_FILES) {
                failures.accept(tooMany("layers in the referrers"));
                return layers.subList(0, MOST_FILES);
            }
        }
        return layers;
    }

    private static OperationFailure tooMany(String what) {
        return new OperationFailure("there are more than the limit of " + MOST_FILES + " " + what);
    }

    /** The entries of the referrers API and, unless that works and has some, those of the tag. */
    private List<JsonValue> listed(Consumer<OperationFailure> failures) {
        ReferrersListing api = ReferrersListing.of(repository, subject.digest());
        Optional.ofNullable(api.failure()).ifPresent(failures);
        List<JsonValue> entries = new ArrayList<>(api.entries());
        if (!api.isSupported() || api.failure() != null || entries.isEmpty()) {
            try {
                entries.addAll(
                        new ReferrersTag(repository, subject.digest()).read().items("manifests"));
            } catch (OperationFailure e) {
                if (!api.isSupported()) {
                    failures.accept(e);
                }
            }
        }
        return entries;
    }

    private static boolean mayHold(String listedType, String mediaType) {
        return listedType.startsWith(mediaType)
                || VAGUE_TYPE.matcher(listedType).matches();
    }

    public List<JsonValue> tagged(String suffix) {
        if (!suffix.matches("\\w{1,32}")) {
            throw new OperationFailure("invalid suffix for a tag: \"" + suffix + "\"");
        }
        String tag = ReferrersTag.nameFor(subject.digest()) + "." + suffix;
        List<JsonValue> layers = layersOf(tag);
        if (layers.size() > MOST_FILES) {
            throw tooMany("layers in the tag " + tag);
        }
        return layers;
    }

    private List<JsonValue> layersOf(String tag) {
        try {
            return manifest(tag).items("layers");
        } catch (OperationFailure e) {
            if (repository.surelyLacksTag(tag)) {
                return List.of();
            }
            throw e.during("cannot read the tag " + tag);
        }
    }

    private JsonValue manifest(String name) {
        return repository.find(name).map(Json::read).orElse(JsonValue.MISSING);
    }

    public byte[] read(JsonValue layer, int mostMebibytes) {
        return repository.blob(
                Sha256.PREFIX
                        + Sha256.parse(layer.text("digest"))
                                .orElseThrow(() -> new OperationFailure("an attachment has no SHA-256 digest")),
                mostMebibytes);
    }

    /** Attaches a file, and returns the digest of its new manifest. */
    public String add(String mediaType, byte[] content, Map<String, String> annotations) {
        Map<String, String> dated = new TreeMap<>(annotations);
        dated.putIfAbsent(
                "org.opencontainers.image.created",
                clock.instant().truncatedTo(ChronoUnit.SECONDS).toString());
        byte[] config = "{}".getBytes(UTF_8);
        byte[] manifest = Json.write(JsonValue.EMPTY
                        .with("schemaVersion", 2)
                        .with("mediaType", ChartManifest.TYPE)
                        .with("artifactType", mediaType)
                        .with("config", ChartManifest.descriptor(NO_CONFIG, config))
                        .with("layers", List.of(ChartManifest.descriptor(mediaType, content)))
                        .with("subject", subject.asSubject())
                        .with("annotations", dated))
                .getBytes(UTF_8);
        JsonValue entry = ChartManifest.descriptor(ChartManifest.TYPE, manifest)
                .with("artifactType", mediaType)
                .with("annotations", dated);
        OciRepository writable = repository.forPushing();
        writable.putBlob(config);
        writable.putBlob(content);
        WebResponse stored = writable.put(entry.text("digest"), ChartManifest.TYPE, manifest);
        // A gateway may hide the API of a registry that has one, so the header alone does not show that it can be
        // found.
        ReferrersListing api = ReferrersListing.of(writable, subject.digest());
        if (!api.isSupported() || (stored.header("OCI-Subject").isEmpty() && !api.lists(entry.text("digest")))) {
            new ReferrersTag(writable, subject.digest()).add(entry);
        }
        return entry.text("digest");
    }
}
