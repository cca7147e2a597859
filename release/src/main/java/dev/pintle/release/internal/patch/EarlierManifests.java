package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.stream.Stream;

/**
 * The manifests of one object in the revisions before a change.
 *
 * @param applied those of rollouts that succeeded
 * @param attempted those of rollouts that failed, and of hooks. Only the live object tells how much of them arrived
 */
public record EarlierManifests(List<JsonValue> applied, List<JsonValue> attempted) {
    public static final EarlierManifests NONE = new EarlierManifests(List.of(), List.of());

    public List<JsonValue> all() {
        return Stream.concat(applied.stream(), attempted.stream()).toList();
    }

    public EarlierManifests plus(JsonValue manifest, boolean wasApplied) {
        List<JsonValue> more = Stream.concat((wasApplied ? applied : attempted).stream(), Stream.of(manifest))
                .toList();
        return wasApplied ? new EarlierManifests(more, attempted) : new EarlierManifests(applied, more);
    }

    public EarlierManifests without(String... path) {
        return new EarlierManifests(
                applied.stream().map(manifest -> manifest.withoutAt(path)).toList(),
                attempted.stream().map(manifest -> manifest.withoutAt(path)).toList());
    }
}
