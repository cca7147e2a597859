package dev.pintle.repository.internal.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.internal.store.Sha256;
import dev.pintle.repository.internal.web.Reply;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The files that are attached to one chart, such as signatures. */
public final class Attachments {
    private static final String NO_CONFIG = "application/vnd.oci.empty.v1+json";

    private final RemoteRepository repository;
    private final ChartManifest subject;
    private final Clock clock;

    public Attachments(RemoteRepository repository, ChartManifest subject, Clock clock) {
        this.repository = repository;
        this.subject = subject;
        this.clock = clock;
    }

    /** Descriptors of layers. A manifest that is listed, but has been deleted, is passed over. */
    public List<JsonValue> referring(String mediaType) {
        return repository
                .referrers(subject.digest())
                .orElseGet(() -> new ReferrersTag(repository, subject.digest()).read())
                .stream()
                .filter(entry -> mayHold(entry.text("artifactType"), mediaType))
                .flatMap(entry -> Sha256.parse(entry.text("digest")).stream())
                .distinct()
                .flatMap(hex -> layersOf(Sha256.PREFIX + hex).stream())
                .filter(layer -> layer.text("mediaType").startsWith(mediaType))
                .toList();
    }

    /** cosign lists an artifact under the type of its empty config. */
    private static boolean mayHold(String listedType, String mediaType) {
        return listedType.isEmpty() || listedType.equals(NO_CONFIG) || listedType.startsWith(mediaType);
    }

    public List<JsonValue> tagged(String suffix) {
        if (!suffix.matches("\\w{1,32}")) {
            throw new OperationFailure("invalid suffix for a tag: \"" + suffix + "\"");
        }
        return layersOf(ReferrersTag.nameFor(subject.digest()) + "." + suffix);
    }

    private List<JsonValue> layersOf(String name) {
        return repository
                .find(name)
                .map(bytes -> Json.read(bytes).items("layers"))
                .orElse(List.of());
    }

    public byte[] read(JsonValue layer) {
        return repository.blob(Sha256.PREFIX
                + Sha256.parse(layer.text("digest"))
                        .orElseThrow(() -> new OperationFailure("an attachment has no SHA-256 digest")));
    }

    /** Returns the digest of the new manifest. */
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
                        .with("subject", ChartManifest.descriptor(ChartManifest.TYPE, subject.bytes()))
                        .with("annotations", dated))
                .getBytes(UTF_8);
        JsonValue entry = ChartManifest.descriptor(ChartManifest.TYPE, manifest)
                .with("artifactType", mediaType)
                .with("annotations", dated);
        RemoteRepository writable = repository.forPushing();
        writable.putBlob(config);
        writable.putBlob(content);
        Reply stored = writable.put(entry.text("digest"), ChartManifest.TYPE, manifest);
        if (stored.header("OCI-Subject").isEmpty()
                && writable.referrers(subject.digest()).isEmpty()) {
            new ReferrersTag(writable, subject.digest()).add(entry);
        }
        return entry.text("digest");
    }
}
