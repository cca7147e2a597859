package dev.pintle.release.internal.storage;

import dev.pintle.net.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Records that last as long as this object. */
public final class MemoryStorage implements Storage {
    private final Map<List<String>, Stored> records = new ConcurrentHashMap<>();

    @Override
    public void scan(String namespace, String release, Consumer<Stored> each) {
        records.values().stream()
                .filter(stored -> namespace.isEmpty() || stored.namespace().equals(namespace))
                .filter(stored -> release.isEmpty() || stored.release().equals(release))
                .forEach(each);
    }

    @Override
    public Optional<Stored> find(String namespace, String key) {
        return Optional.ofNullable(records.get(List.of(namespace, key)));
    }

    @Override
    public void create(Stored stored) {
        if (records.putIfAbsent(place(stored), stored) != null) {
            throw new OperationFailure(ALREADY_EXISTS);
        }
    }

    @Override
    public void update(Stored stored) {
        records.put(place(stored), stored);
    }

    @Override
    public void delete(Stored stored) {
        records.remove(place(stored));
    }

    private static List<String> place(Stored stored) {
        return List.of(stored.namespace(), stored.key());
    }
}
