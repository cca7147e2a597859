package dev.pintle.release;

import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps track of what one rollout has created, which is all that undoing it may delete. Thread-safe. */
final class CreatedObjects {
    private final Map<KubeObject.Key, KubeObject> created = new LinkedHashMap<>();

    /** A write may take effect with no answer, so an object that was absent counts until a write finds it there. */
    synchronized void expect(List<ObjectChange> changes) {
        changes.stream()
                .filter(change -> !change.existed())
                .forEach(change -> created.put(change.target().key(), change.target()));
    }

    synchronized void note(Applier.Outcome outcome) {
        if (!outcome.isNew()) {
            created.remove(outcome.object().key());
        } else if (outcome.failure() == null) {
            created.put(outcome.object().key(), outcome.object());
        }
    }

    synchronized List<KubeObject> all() {
        return List.copyOf(created.values());
    }
}
