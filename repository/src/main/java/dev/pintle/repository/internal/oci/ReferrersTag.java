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
record ReferrersTag(OciRepository repository, String subject) {
    private static final int ATTEMPTS = 8;

    static String nameFor(String digest) {
        return digest.replace(':', '-');
    }

    /** The index, which is empty only if the registry shows that there is no such tag. Otherwise a bad answer fails. */
    JsonValue read() {
        String tag = nameFor(subject);
        try {
            return repository.find(tag).map(this::indexOf).orElse(JsonValue.EMPTY);
        } catch (OperationFailure e) {
            if (repository.surelyLacksTag(tag)) {
                return JsonValue.EMPTY;
            }
            throw e.during("cannot read the tag " + tag);
        }
    }

    /** As {@link #read}, but stricter: taking a tag for missing would erase the signatures in it. */
    private JsonValue readBeforeWriting() {
        String tag = nameFor(subject);
        try {
            return repository.findBeforeWriting(tag).map(this::indexOf).orElse(JsonValue.EMPTY);
        } catch (OperationFailure e) {
            throw e.during("cannot read the tag " + tag);
        }
    }

    private JsonValue indexOf(byte[] bytes) {
        JsonValue index = Json.read(bytes);
        if (!ReferrersListing.isList(index)) {
            throw new OperationFailure("it should hold an index of signatures, and holds something else");
        }
        return index;
    }

    /** Registries have no lock, and of two writers the later wins. So each looks again, and puts back what was lost. */
    void add(JsonValue entry) {
        Map<String, JsonValue> known = new LinkedHashMap<>();
        boolean isHidden = false;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            JsonValue index = readBeforeWriting();
            Set<String> listed = new HashSet<>();
            for (JsonValue present : index.items("manifests")) {
                listed.add(present.text("digest"));
                known.putIfAbsent(present.text("digest"), present);
            }
            known.putIfAbsent(entry.text("digest"), entry);
            if (listed.containsAll(known.keySet())) {
                return;
            }
            // A 404 for a tag that is listed may come from a replica that lags, so the tag is read again.
            isHidden = index.equals(JsonValue.EMPTY) && repository.surelyHasTag(nameFor(subject));
            if (!isHidden) {
                write(index.with("schemaVersion", 2)
                        .with("mediaType", ImageIndex.TYPE)
                        .with("manifests", List.copyOf(known.values())));
            }
            Interruption.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(100, 300)));
        }
        throw new OperationFailure(
                isHidden
                        ? "cannot read the tag " + nameFor(subject)
                                + ": the registry lists it, and answers that it is not found"
                        : "the registry does not keep the new entry in the tag " + nameFor(subject));
    }

    private void write(JsonValue index) {
        repository.put(nameFor(subject), ImageIndex.TYPE, Json.write(index).getBytes(UTF_8));
    }
}
