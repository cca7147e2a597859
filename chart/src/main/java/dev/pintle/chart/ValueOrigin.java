package dev.pintle.chart;

import dev.pintle.chart.internal.valueorigin.ValueCandidates.Candidate;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one file or flag gave for one key. */
public final class ValueOrigin {
    /** How it came to the key. */
    public enum Route {
        /** Through {@code import-values}, from another key. */
        IMPORT,
        SUBCHART_DEFAULT,
        /** The top chart's values.yaml. */
        DEFAULT,
        /** One of the user's files. */
        FILE,
        /** {@code --set}, one of its relatives, or a map. */
        ASSIGNMENT,
        /** Handed down from the {@code global} of a parent chart. */
        GLOBAL
    }

    /** What it did to that which was there. */
    public enum Effect {
        SETS,
        /** Nothing of the earlier list is left. */
        REPLACES_LIST,
        /** It set a part of a list that the user had given. */
        CHANGES_LIST,
        /** It is a null that took the key away. */
        REMOVES_KEY
    }

    private final Route route;
    private final Effect effect;
    private final @Nullable Location location;
    private final @Nullable Object value;

    ValueOrigin(Candidate candidate, @Nullable Candidate earlier, boolean isRemoved) {
        this.route = Route.valueOf(candidate.route().name());
        this.location = Location.of(candidate.entry().origin());
        this.value = JavaValues.toJava(candidate.entry().value());
        this.effect = earlier == null ? Effect.SETS : effectOn(earlier, candidate, isRemoved);
    }

    private static Effect effectOn(Candidate earlier, Candidate candidate, boolean isRemoved) {
        if (candidate.entry().value() == null && isRemoved) {
            return Effect.REMOVES_KEY;
        } else if (!(candidate.entry().value() instanceof Slice
                && earlier.entry().value() instanceof Slice list
                && list.size() > 0)) {
            return Effect.SETS;
        }
        // The user's flags and files form one map before any default is seen.
        boolean wasTheUsers = earlier.route() == Candidate.Route.FILE || earlier.route() == Candidate.Route.ASSIGNMENT;
        return candidate.isPartOfList() && wasTheUsers ? Effect.CHANGES_LIST : Effect.REPLACES_LIST;
    }

    public Route route() {
        return route;
    }

    public Effect effect() {
        return effect;
    }

    public Optional<Location> location() {
        return Optional.ofNullable(location);
    }

    /** What was given: a map, list, string, boolean, number or null. */
    public @Nullable Object value() {
        return value;
    }

    /** Leaves out the value, which may be a secret. */
    @Override
    public String toString() {
        return location == null ? route.name() : location.withoutColumn();
    }
}
