package dev.pintle.release;

import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Reads and writes revisions. No interrupt cuts a write off, so the caller always knows what is stored.
 *
 * @param namespace where they are kept. A record that was copied here from a backup still names another
 */
record Records(Storage storage, String namespace, Clock clock, Consumer<String> warnings) {
    History history(String name) {
        return history(name, true);
    }

    /** Enough to decide by, but not to decode. */
    History heads(String name) {
        return history(name, false);
    }

    private History history(String name, boolean withPayloads) {
        List<StoredRevision> revisions = new ArrayList<>();
        storage.scan(namespace, name, withPayloads, revisions::add);
        revisions.removeIf(stored -> stored.revision() == 0);
        return new History(name, revisions);
    }

    Records in(String otherNamespace) {
        return new Records(storage, otherNamespace, clock, warnings);
    }

    /** Helm does not see a record that it cannot decode, and so goes by the one before. */
    Optional<Release> lastReadable(History history) {
        return history.newestFirst().stream()
                .flatMap(stored -> readable(stored).stream())
                .findFirst();
    }

    /** Empty, after a warning, for a record that is damaged. */
    Optional<Release> readable(StoredRevision stored) {
        try {
            return Optional.of(Release.of(stored));
        } catch (OperationFailure e) {
            warnings.accept(e.getMessage());
            return Optional.empty();
        }
    }

    StoredRevision fresh(Release release) {
        return stored(release, "createdAt");
    }

    StoredRevision changed(Release release) {
        return stored(release, "modifiedAt");
    }

    /** Changes a record that this operation does not hold, starting over if it has changed. One that has gone stays gone. */
    void amend(StoredRevision seen, Function<StoredRevision, Release> change) {
        Interruption.shield(() -> {
            for (Optional<StoredRevision> current = Optional.of(seen);
                    current.isPresent();
                    current = storage.find(namespace, seen.key())) {
                Release changed = change.apply(current.get());
                try {
                    storage.update(changed(changed)
                            .replacing(current.get())
                            .with(
                                    changed.status().isUnfinished()
                                            ? current.get().heartbeat()
                                            : ""));
                    return;
                } catch (Storage.Conflict e) {
                    // The loop reads it again.
                }
            }
        });
    }

    void supersede(StoredRevision seen) {
        amend(seen, current -> Release.of(current).with(Status.SUPERSEDED));
    }

    void delete(StoredRevision stored) {
        Interruption.shield(() -> storage.delete(stored));
    }

    private StoredRevision stored(Release release, String timeLabel) {
        Map<String, String> labels = new TreeMap<>(release.labels());
        labels.put("name", release.name());
        labels.put("owner", "helm");
        labels.put("status", release.status().toString());
        labels.put("version", String.valueOf(release.revision()));
        labels.put(timeLabel, String.valueOf(clock.instant().getEpochSecond()));
        return new StoredRevision(
                namespace,
                StoredRevision.keyOf(release.name(), release.revision()),
                labels,
                RecordSize.encode(release));
    }
}
