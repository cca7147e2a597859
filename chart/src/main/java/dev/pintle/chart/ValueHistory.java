package dev.pintle.chart;

import dev.pintle.chart.internal.valueorigin.ValueCandidates.Candidate;
import dev.pintle.chart.internal.valueorigin.ValueHistories;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one of the merged values came to be. Values are maps, lists, strings, booleans, nulls and numbers. */
public final class ValueHistory {
    private final String key;
    private final boolean isRemoved;
    private final @Nullable Object value;
    private final List<ValueOrigin> origins = new ArrayList<>();

    ValueHistory(ValueHistories.History history) {
        Dict.Entry result = history.result();
        List<Candidate> candidates = history.candidates();
        this.key = GoString.text(history.path().toString());
        this.isRemoved = result == null;
        this.value = result == null ? null : JavaValues.toJava(result.value());
        for (int i = 0; i < candidates.size(); i++) {
            origins.add(new ValueOrigin(candidates.get(i), i == 0 ? null : candidates.get(i - 1), isRemoved));
        }
    }

    /** As {@code --set} takes it. */
    public String key() {
        return key;
    }

    /** Whether a null has removed the key, so that templates do not see it. */
    public boolean isRemoved() {
        return isRemoved;
    }

    /** The merged value. It is null for a key that has been removed, too. */
    public @Nullable Object value() {
        return value;
    }

    /** All that was given for the key. Each overrode those before it. */
    public List<ValueOrigin> origins() {
        return List.copyOf(origins);
    }

    /** Leaves out the value, which may be a secret. */
    @Override
    public String toString() {
        return key + " from " + origins;
    }
}
