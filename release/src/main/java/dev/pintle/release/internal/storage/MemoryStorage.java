package dev.pintle.release.internal.storage;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Records that last as long as this object. */
public final class MemoryStorage implements Storage {
    private final Map<List<String>, StoredRevision> records = new ConcurrentHashMap<>();
    private long version;

    @Override
    public void scan(String namespace, String release, boolean withPayloads, Consumer<StoredRevision> each) {
        records.values().stream()
                .filter(stored -> namespace.isEmpty() || stored.namespace().equals(namespace))
                .filter(stored -> release.isEmpty() || stored.release().equals(release))
                .forEach(each);
    }

    @Override
    public Optional<StoredRevision> find(String namespace, String key) {
        return Optional.ofNullable(records.get(List.of(namespace, key)));
    }

    @Override
    public StoredRevision create(StoredRevision stored) {
        return put(stored, Optional.empty());
    }

    @Override
    public StoredRevision update(StoredRevision stored) {
        return put(stored, Optional.of(stored.version()));
    }

    private synchronized StoredRevision put(StoredRevision stored, Optional<String> expectedVersion) {
        if (!find(stored.namespace(), stored.key()).map(StoredRevision::version).equals(expectedVersion)) {
            throw new Conflict(stored, null);
        }
        StoredRevision next = stored.at(String.valueOf(++version));
        records.put(List.of(stored.namespace(), stored.key()), next);
        return next;
    }

    @Override
    public synchronized void delete(StoredRevision stored) {
        records.remove(List.of(stored.namespace(), stored.key()));
    }
}
