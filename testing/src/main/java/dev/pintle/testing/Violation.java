package dev.pintle.testing;

import dev.pintle.chart.Finding;
import dev.pintle.chart.Location;
import dev.pintle.testing.internal.validate.RenderingCheck;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that is wrong with a rendered object, or that kept a chart from rendering. It quotes no secret. Immutable. */
public final class Violation {
    /** What is wrong. Later versions may add more. */
    public enum Rule {
        UNKNOWN_FIELD,
        WRONG_TYPE,
        /** The type is right, but the value is not, as with a quantity, an enum or a CRD's bounds. */
        INVALID_VALUE,
        MISSING_FIELD,
        /** A map has a key twice, and the earlier value is lost. */
        DUPLICATE_KEY,
        DUPLICATE_OBJECT,
        REMOVED_API,
        /** Neither Kubernetes nor a CRD could serve this apiVersion and kind. */
        UNKNOWN_KIND,
        /** A file in {@code crds/} does not parse. */
        INVALID_YAML,
        /** The chart does not render with these values. */
        RENDER_FAILED,
        /** A warning: a map has a key twice, with the same value. */
        REDUNDANT_KEY,
        /** A warning: a custom resource has a null that server-side apply refuses, and that a plain create drops. */
        NULL_FIELD;

        /** Such as {@code unknown-field}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Rule rule;
    private final String message;
    private final RenderingCheck.Subject object;
    private final String field;
    private final @Nullable Location template;
    private final @Nullable Location value;
    private final List<String> ciValues;

    Violation(
            Rule rule,
            String message,
            RenderingCheck.Subject object,
            String field,
            @Nullable Location template,
            @Nullable Location value,
            List<String> ciValues) {
        this.rule = rule;
        this.message = message;
        this.object = object;
        this.field = field;
        this.template = template;
        this.value = value;
        this.ciValues = List.copyOf(ciValues);
    }

    Violation foundWith(List<String> files) {
        return new Violation(rule, message, object, field, template, value, files);
    }

    /** Equal for the same fault in two runs. */
    List<Object> identity() {
        return List.of(rule, message, object, field, places());
    }

    /** The values' line before the template's. */
    List<Location> places() {
        return Stream.of(value, template).filter(Objects::nonNull).toList();
    }

    public Rule rule() {
        return rule;
    }

    /** Only an error fails the validation. */
    public Finding.Severity severity() {
        return rule == Rule.REDUNDANT_KEY || rule == Rule.NULL_FIELD
                ? Finding.Severity.WARNING
                : Finding.Severity.ERROR;
    }

    /** Such as {@code resources.limit is not a field of a container; did you mean limits?}. The wording may change. */
    public String message() {
        return message;
    }

    /**
     * What to edit: the values' line if a template copied the content from there, and otherwise the template's. A file
     * on this machine is named by its path, from the working folder if it is inside that.
     */
    public Optional<Location> location() {
        return places().stream().findFirst();
    }

    /** The template that copied the content, if {@link #location} is in the values. */
    public Optional<Location> copiedBy() {
        return Optional.ofNullable(value == null ? null : template);
    }

    /** The object's apiVersion, or "". */
    public String apiVersion() {
        return object.apiVersion();
    }

    /** The object's kind, or "". */
    public String kind() {
        return object.kind();
    }

    /** The object's {@code metadata.name}, or "". */
    public String name() {
        return object.name();
    }

    /** From the top of the object, such as {@code spec.ports[0].name}, or "". */
    public String field() {
        return field;
    }

    /** The files in {@code ci/} with which it was found. Empty if there was one run, with none. */
    public List<String> ciValues() {
        return ciValues;
    }

    /** The object, the field, the template and the values, as far as they are known. */
    String context() {
        return Stream.of(
                        kind().isEmpty() ? "" : ("in " + kind() + " " + name()).strip(),
                        field.isEmpty() || message.startsWith(field + " ") ? "" : "at " + field,
                        copiedBy()
                                .map(place -> "copied by " + place.withoutColumn())
                                .orElse(""),
                        ciValues.isEmpty() ? "" : "with " + String.join(", ", ciValues))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }

    /** The location and the message, and on an indented line the object and the field. */
    @Override
    public String toString() {
        return location().map(place -> place.withoutColumn() + ": ").orElse("")
                + (severity() == Finding.Severity.WARNING ? "warning: " : "")
                + message
                + (context().isEmpty() ? "" : "\n  " + context());
    }
}
