package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.chart.internal.values.ValuePath;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A place in an object, which words the faults that are found there.
 *
 * @param owner what messages call the map that their paths start from, such as {@code a container}
 * @param ownerDepth the length of the path to that map
 */
record Place(ValuePath path, String owner, int ownerDepth, Consumer<Fault> faults) {
    static Place topOf(String kind, Consumer<Fault> faults) {
        return new Place(ValuePath.ROOT, withArticle(kind), 0, faults);
    }

    /** A key or an index. */
    Place then(Object step) {
        return new Place(path.then(step), owner, ownerDepth, faults);
    }

    /** The same place, from which the paths in messages now start. */
    Place asOwner(String noun) {
        return new Place(path, withArticle(noun), path.size(), faults);
    }

    Place reportingTo(Consumer<Fault> other) {
        return new Place(path, owner, ownerDepth, other);
    }

    Place ignoringUnknownFields() {
        return reportingTo(fault -> {
            if (fault.kind() != Fault.Kind.UNKNOWN_FIELD) {
                faults.accept(fault);
            }
        });
    }

    /** The ending says what was meant, or where the field belongs. */
    void unknownField(String ending) {
        report(Fault.Kind.UNKNOWN_FIELD, "is not a field of " + owner + ending);
    }

    void missing() {
        report(Fault.Kind.MISSING_FIELD, "is required in " + owner);
    }

    void wrongType(String wanted, @Nullable Object value) {
        boolean needsQuotes = wanted.equals("a string") && (Scalars.isNumber(value) || value instanceof Boolean);
        report(
                Fault.Kind.WRONG_TYPE,
                "must be " + wanted + ", not " + Scalars.typeOf(value) + (needsQuotes ? "; put it in quotes" : ""));
    }

    void invalid(String rule) {
        report(Fault.Kind.INVALID_VALUE, rule);
    }

    void notOneOf(List<String> choices, @Nullable Object value) {
        Optional<String> meant = value instanceof String text ? DidYouMean.nearest(text, choices) : Optional.empty();
        invalid("must be one of " + String.join(", ", choices) + didYouMean(meant));
    }

    void report(Fault.Kind kind, String predicate) {
        String subject = path.size() == ownerDepth ? owner : Fault.spelt(path.after(ownerDepth));
        faults.accept(new Fault(kind, path, subject + " " + predicate));
    }

    static String didYouMean(Optional<String> meant) {
        return meant.map(name -> "; did you mean " + name + "?").orElse("");
    }

    private static String withArticle(String noun) {
        return (noun.matches("(?s)([AEIOaeio]|[FHLMNRSX][A-Z]).*") ? "an " : "a ") + noun;
    }
}
