package dev.pintle.chart;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.valuesdiff.AffectedKeys;
import dev.pintle.chart.internal.valuesdiff.DefaultsDiff;
import dev.pintle.chart.internal.valuesdiff.ValuesComparison;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link Chart#diffValues} finds. Keys are written as {@code --set} takes them, and come in their order. It holds none of the user's values. */
public final class ValuesDiff {
    private final List<Change> changes;
    private final List<AffectedKey> affectedKeys;

    ValuesDiff(ValuesComparison comparison) {
        this.changes = comparison.changes().stream().map(Change::new).toList();
        this.affectedKeys = comparison.affected().stream().map(AffectedKey::new).toList();
    }

    /** How the defaults differ. A list is one value, and so is a map that only one chart has or that is empty in one. */
    public List<Change> changes() {
        return changes;
    }

    /** The user's keys that need a look. One that the old chart does not read either is left out. */
    public List<AffectedKey> affectedKeys() {
        return affectedKeys;
    }

    private static String text(ValuePath path) {
        return GoString.text(path.toString());
    }

    /** One difference between the defaults. They are maps, lists, strings, booleans and numbers. */
    public static final class Change {
        /** What has happened to the key. */
        public enum Kind {
            ADDED,
            REMOVED,
            /** Both charts take the key. One of them may read it without having a default. */
            CHANGED
        }

        private final Kind kind;
        private final String key;
        private final @Nullable Object oldDefault;
        private final @Nullable Object newDefault;
        private final List<String> likelyKeys;
        private final boolean isOverridden;

        private Change(DefaultsDiff.Change change) {
            this.kind = Kind.valueOf(change.kind().name());
            this.key = text(change.path());
            this.oldDefault = JavaValues.toJava(change.before());
            this.newDefault = JavaValues.toJava(change.after());
            this.likelyKeys = change.likelyKeys().stream().map(ValuesDiff::text).toList();
            this.isOverridden = change.isOverridden();
        }

        public Kind kind() {
            return kind;
        }

        public String key() {
            return key;
        }

        /** Null if there is none. */
        public @Nullable Object oldDefault() {
            return oldDefault;
        }

        /** Null if there is none. */
        public @Nullable Object newDefault() {
            return newDefault;
        }

        /** For a removed key, up to three guesses at what has replaced it. */
        public List<String> likelyKeys() {
            return likelyKeys;
        }

        /** For a changed default, whether the user's values replace it, so that the change does not reach them. */
        public boolean isOverridden() {
            return isOverridden;
        }

        @Override
        public String toString() {
            return kind + " " + key;
        }
    }

    /** A key of the user's that works with the old chart, and does not or may not with the new. */
    public static final class AffectedKey {
        /** What is wrong with it. */
        public enum Problem {
            /** The new chart does not declare it, and no branch of its templates reads it. */
            UNREAD,
            /** The default has become a map, and the user's value is none. */
            NOW_A_MAP,
            NOW_A_LIST,
            /** The default has become a string, a number or a boolean, and the user's value is a map or a list. */
            NOW_A_SCALAR,
            /** The new chart does not declare it, but its templates read all values at once, or are too involved to follow. */
            UNCHECKED
        }

        private final String key;
        private final Problem problem;
        private final List<Location> locations;
        private final List<String> likelyKeys;

        private AffectedKey(AffectedKeys.Key found) {
            this.key = text(found.path());
            this.problem = Problem.valueOf(found.problem().name());
            this.locations = found.places().stream()
                    .map(place -> requireNonNull(Location.of(place)))
                    .toList();
            this.likelyKeys = found.likelyKeys().stream().map(ValuesDiff::text).toList();
        }

        public String key() {
            return key;
        }

        public Problem problem() {
            return problem;
        }

        /** Each file and flag that sets it. */
        public List<Location> locations() {
            return locations;
        }

        /** Up to three guesses at where the value belongs now. */
        public List<String> likelyKeys() {
            return likelyKeys;
        }

        @Override
        public String toString() {
            return problem + " " + key;
        }
    }
}
