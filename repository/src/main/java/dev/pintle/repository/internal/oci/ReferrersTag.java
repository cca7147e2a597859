package dev.pintle.repository.internal.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The index under the tag {@code sha256-HEX}, which clients keep up themselves where a registry has no referrers API. */
record ReferrersTag(RemoteRepository repository, String subject) {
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
            throw new OperationFailure(
                    "the tag " + nameFor(subject) + " should hold an index of signatures, and holds something else");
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
                .with("mediaType", RemoteRepository.INDEX)
                .with("manifests", entries);
        repository.put(
                nameFor(subject), RemoteRepository.INDEX, Json.write(index).getBytes(UTF_8));
    }
}
