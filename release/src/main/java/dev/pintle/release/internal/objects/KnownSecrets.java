package dev.pintle.release.internal.objects;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.Values;
import dev.pintle.chart.internal.masking.SecretFinder;
import dev.pintle.chart.internal.masking.SecretValues;
import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.StoredIntegers;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The secrets of one operation, masked in all that it tells or stores. They are looked for only once there is text to mask. Thread-safe. */
public final class KnownSecrets {
    private final SecretValues values = new SecretValues();
    private final SecretFinder finder = new SecretFinder(values);
    private final EncryptedKeys encrypted = new EncryptedKeys();
    private final Queue<Runnable> searches = new ConcurrentLinkedQueue<>();

    /** Notes the values that were encrypted, and those whose keys say that they are secret. */
    public void noteValues(Values given) {
        encrypted.add(given);
        searches.add(() -> encrypted.texts().forEach(finder::addDecrypted));
        searches.add(() -> finder.inValues(given.toMap()));
    }

    /** Notes the values, the objects and the hooks of a release record. */
    public void noteRecord(JsonValue record) {
        encrypted.add(record);
        searches.add(() -> encrypted.texts().forEach(finder::addDecrypted));
        searches.add(() -> finder.inValues(StoredIntegers.valuesOf(record).fields()));
        searches.add(() -> finder.inValues(record.fields("chart", "values")));
        noteManifest(record.text("manifest"));
        record.items("hooks").forEach(hook -> noteManifest(hook.text("manifest")));
    }

    public void noteManifest(String manifest) {
        searches.add(() -> ManifestReader.documents(manifest).forEach(object -> finder.inObject(object.fields())));
    }

    public void noteObject(JsonValue object) {
        searches.add(() -> finder.inObject(
                object.without("status").withoutAt("metadata", "managedFields").fields()));
    }

    /** The record, with the keys of its values that were encrypted, so that later operations mask those too. */
    public JsonValue withEncryptedKeys(JsonValue record) {
        return record.with(RecordFormat.ENCRYPTED_KEYS, encrypted.keysIn(record.at("config")));
    }

    public String mask(String text) {
        return text.isEmpty() ? text : all().mask(text);
    }

    /** All that has been noted so far. An interrupt does not end the search, since the failure that it causes is masked too. */
    public synchronized SecretValues all() {
        if (!searches.isEmpty()) {
            Interruption.shield(this::search);
        }
        return values;
    }

    private void search() {
        for (Runnable next = searches.poll(); next != null; next = searches.poll()) {
            try {
                next.run();
            } catch (OperationFailure | ChartException e) {
                // What cannot be read has given the operation no value either.
            }
        }
    }
}
