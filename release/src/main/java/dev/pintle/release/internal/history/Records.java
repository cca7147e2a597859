package dev.pintle.release.internal.history;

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
import java.util.function.Function;

/**
 * Reads and writes revisions. No interrupt cuts a write off, so the caller always knows what is stored.
 *
 * @param namespace where they are kept. A record that was copied here from a backup still names another
 */
public record Records(Storage storage, String namespace, Clock clock, Warnings warnings) {
    /** Hears what is amiss with a record. */
    @FunctionalInterface
    public interface Warnings {
        void warn(String namespace, String release, String message);
    }

    public History history(String name) {
        ReleaseNames.require(name);
        return history(name, true);
    }

    /** The history with the records' labels only, which cannot be decoded. */
    public History heads(String name) {
        return history(name, false);
    }

    History history(String name, boolean withPayloads) {
        List<StoredRevision> revisions = new ArrayList<>();
        storage.scan(namespace, name, withPayloads, revisions::add);
        revisions.removeIf(stored -> stored.revision() == 0);
        return new History(name, revisions);
    }

    Records in(String otherNamespace) {
        return new Records(storage, otherNamespace, clock, warnings);
    }

    /** The newest revision that can be decoded. Helm too passes over a damaged record. */
    public Optional<Revision> lastReadable(History history) {
        return history.newestFirst().stream()
                .flatMap(stored -> readable(stored).stream())
                .findFirst();
    }

    /** The decoded revision or, after a warning, nothing if the record is damaged. */
    public Optional<Revision> readable(StoredRevision stored) {
        try {
            return Optional.of(Revision.of(stored));
        } catch (OperationFailure e) {
            warnings.warn(stored.namespace(), stored.release(), e.getMessage());
            return Optional.empty();
        }
    }

    /** The revision as this storage can hold it. Fails if it is too large. */
    public Revision fitted(Revision release) {
        return storage.limitsSize()
                ? RecordSize.fitted(release, message -> warnings.warn(namespace, release.name(), message))
                : release;
    }

    public StoredRevision fresh(Revision release) {
        return stored(release, "createdAt");
    }

    public StoredRevision changed(Revision release) {
        return stored(release, "modifiedAt");
    }

    /** Changes a record that this operation does not hold, starting over if it has changed. One that has gone stays gone. */
    public void amend(StoredRevision seen, Function<StoredRevision, Revision> change) {
        Interruption.shield(() -> {
            for (Optional<StoredRevision> current = Optional.of(seen);
                    current.isPresent();
                    current = storage.find(namespace, seen.key())) {
                Revision changed = change.apply(current.get());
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

    public void supersede(StoredRevision seen) {
        amend(seen, current -> Revision.of(current).with(RevisionStatus.SUPERSEDED));
    }

    public void delete(StoredRevision stored) {
        Interruption.shield(() -> storage.delete(stored));
    }

    private StoredRevision stored(Revision release, String timeLabel) {
        Map<String, String> labels = new TreeMap<>(release.labels());
        labels.put("name", release.name());
        labels.put("owner", "helm");
        labels.put("status", release.status().toString());
        labels.put("version", String.valueOf(release.number()));
        labels.put(timeLabel, String.valueOf(clock.instant().getEpochSecond()));
        return new StoredRevision(
                namespace, StoredRevision.keyOf(release.name(), release.number()), labels, RecordSize.encode(release));
    }
}
