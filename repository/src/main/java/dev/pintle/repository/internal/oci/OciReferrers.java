package dev.pintle.repository.internal.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/** The files that are attached to one chart, such as signatures. */
public record OciReferrers(OciRepository repository, ChartManifest subject, Clock clock) {
    private static final String NO_CONFIG = "application/vnd.oci.empty.v1+json";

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
                        .with("subject", ChartManifest.descriptor(ChartManifest.TYPE, subject.bytes()))
                        .with("annotations", dated))
                .getBytes(UTF_8);
        JsonValue entry = ChartManifest.descriptor(ChartManifest.TYPE, manifest)
                .with("artifactType", mediaType)
                .with("annotations", dated);
        OciRepository writable = repository.forPushing();
        writable.putBlob(config);
        writable.putBlob(content);
        WebResponse stored = writable.put(entry.text("digest"), ChartManifest.TYPE, manifest);
        if (stored.header("OCI-Subject").isEmpty()
                && writable.referrers(subject.digest()).isEmpty()) {
            new ReferrersTag(writable, subject.digest()).add(entry);
        }
        return entry.text("digest");
    }

    /** The index under the tag {@code sha256-HEX}, which clients keep up themselves where a registry has no referrers API. */
    private record ReferrersTag(OciRepository repository, String subject) {
        private static final int ATTEMPTS = 8;

        static String nameFor(String digest) {
            return digest.replace(':', '-');
        }

        List<JsonValue> read() {
            return repository.find(nameFor(subject)).map(this::entries).orElse(List.of());
        }

        private List<JsonValue> entries(byte[] bytes) {
            JsonValue index = Json.read(bytes);
            if (index.at("layers").isPresent()) {
                throw new OperationFailure("the tag " + nameFor(subject)
                        + " should hold an index of signatures, and holds something else");
            }
            return index.items("manifests");
        }

        /** Registries have no lock, and of two writers the later wins. So each looks again, and puts back what was lost. */
        void add(JsonValue entry) {
            Map<String, JsonValue> known = new LinkedHashMap<>();
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                Set<String> listed = new HashSet<>();
                for (JsonValue present : read()) {
                    listed.add(present.text("digest"));
                    known.putIfAbsent(present.text("digest"), present);
                }
                known.putIfAbsent(entry.text("digest"), entry);
                if (listed.containsAll(known.keySet())) {
                    return;
                }
                write(List.copyOf(known.values()));
                Interruption.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(100, 300)));
            }
            throw new OperationFailure("the registry does not keep the new entry in the tag " + nameFor(subject));
        }

        private void write(List<JsonValue> entries) {
            JsonValue index = JsonValue.EMPTY
                    .with("schemaVersion", 2)
                    .with("mediaType", OciRepository.INDEX)
                    .with("manifests", entries);
            repository.put(
                    nameFor(subject), OciRepository.INDEX, Json.write(index).getBytes(UTF_8));
        }
    }
}
