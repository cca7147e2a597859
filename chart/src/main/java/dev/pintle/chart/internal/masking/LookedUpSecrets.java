package dev.pintle.chart.internal.masking;

import dev.pintle.chart.internal.yaml.ExpandedSize;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The Secrets that one render's {@code lookup} has found, since a template may copy their content anywhere. Thread-safe. */
public final class LookedUpSecrets {
    private final Set<Map<String, ?>> secrets = ConcurrentHashMap.newKeySet();

    /** Notes an answer for the kind Secret, which may be a list. The listener hears each Secret once, however often it is found. */
    public void note(Dict answer, Consumer<Map<String, ?>> listener) {
        if (answer.get("items") instanceof Slice list) {
            list.items().forEach(item -> noteOne(item, listener));
        } else {
            noteOne(answer, listener);
        }
    }

    private void noteOne(@Nullable Object found, Consumer<Map<String, ?>> listener) {
        if (found instanceof Dict object && object.size() > 0) {
            // It is a copy, since a template may change what it has found. A caller's own lookup may leave the kind
            // out.
            Map<String, @Nullable Object> secret = JavaValues.toMap(object);
            secret.put("kind", "Secret");
            if (secrets.add(secret)) {
                Memory.keep((double) ExpandedSize.of(object));
                listener.accept(secret);
            }
        }
    }

    List<Map<String, ?>> all() {
        return List.copyOf(secrets);
    }
}
