package dev.pintle.chart.internal.advice;

import dev.pintle.chart.internal.advice.SuspectKeys.Suspect;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.valueusage.KeyReads;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one chart does with each key of some values. */
public final class KeyUsage {
    /** What is known of a key. */
    public enum Verdict {
        /** The chart declares it, or a template can read it or something in it. */
        USED,
        /** No branch of any template reads it or anything in it. */
        UNUSED,
        /** The templates read all values at once, or cannot be followed. */
        UNKNOWN
    }

    private final SuspectKeys suspects;
    private final Map<ValuePath, Suspect> byPath = new HashMap<>();
    private final DeclaredKeys declared;
    private final Dict merged;
    private final KeyReads reads;

    KeyUsage(SuspectKeys suspects, DeclaredKeys declared, Dict merged, KeyReads reads) {
        this.suspects = suspects;
        this.declared = declared;
        this.merged = merged;
        this.reads = reads;
        suspects.outermost.forEach(this::index);
    }

    private void index(Suspect suspect) {
        byPath.put(suspect.path(), suspect);
        suspect.inner().forEach(this::index);
    }

    /** The path must be one in the values. */
    public Verdict of(ValuePath path) {
        Suspect suspect = byPath.get(path);
        if (suspect == null || declared.isInASchema(path)) {
            return Verdict.USED;
        }
        return suspect.isUnread(reads) ? Verdict.UNUSED : isInDoubt(suspect) ? Verdict.UNKNOWN : Verdict.USED;
    }

    private boolean isInDoubt(Suspect suspect) {
        return (reads.isInDoubt(suspect.origin()) || reads.isUnread(suspect.origin()))
                && suspect.inner().stream().allMatch(this::isInDoubt);
    }

    /** The key of which an unused one may be a misspelling. */
    public Optional<ValuePath> meant(ValuePath path) {
        return Optional.ofNullable(byPath.get(path)).flatMap(suspect -> suspects.meant(suspect, reads));
    }

    /** The keys that templates look for in this map, and that neither the values nor the defaults have. */
    public Set<String> missedIn(ValuePath map) {
        Dict.Entry entry = map.in(merged);
        return entry != null && entry.value() instanceof Dict dict ? reads.missedIn(dict) : Set.of();
    }
}
