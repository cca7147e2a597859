package dev.pintle.testing;

import dev.pintle.chart.Finding;
import dev.pintle.chart.Warning;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Validator} found in one chart. Immutable. */
public final class Validation {
    /** A kind that has no schema, so that only the metadata of its objects was checked. */
    public record UncheckedKind(String apiVersion, String kind) {
        @Override
        public String toString() {
            return apiVersion + " " + kind;
        }
    }

    final Path workingFolder;
    final @Nullable Path chart;
    private final List<Violation> violations;
    private final List<UncheckedKind> uncheckedKinds;
    private final List<Warning> warnings;
    private final List<String> ciValues;
    private final int objects;

    Validation(
            Path workingFolder,
            @Nullable Path chart,
            List<Violation> violations,
            Collection<UncheckedKind> uncheckedKinds,
            Collection<Warning> warnings,
            List<String> ciValues,
            int objects) {
        this.workingFolder = workingFolder;
        this.chart = chart;
        this.violations = List.copyOf(violations);
        this.uncheckedKinds = List.copyOf(uncheckedKinds);
        this.warnings = List.copyOf(warnings);
        this.ciValues = List.copyOf(ciValues);
        this.objects = objects;
    }

    /** Whether no violation is an error. */
    public boolean passed() {
        return errors() == 0;
    }

    /** By file and line. One that several runs share is listed once. */
    public List<Violation> violations() {
        return violations;
    }

    public List<UncheckedKind> uncheckedKinds() {
        return uncheckedKinds;
    }

    /** What the renders warned of, such as a key in the values that the chart does not use. */
    public List<Warning> warnings() {
        return warnings;
    }

    /** The files in {@code ci/} that the chart was rendered with, one run for each. */
    public List<String> ciValues() {
        return ciValues;
    }

    /** How many objects were rendered, over all runs. */
    public int objects() {
        return objects;
    }

    /** Such as {@code 12 objects validated, 1 error}. */
    public String summary() {
        int minor = violations.size() - errors();
        return counted(objects, "object") + " validated"
                + (ciValues.isEmpty() ? "" : " with " + counted(ciValues.size(), "values file"))
                + ", " + counted(errors(), "error")
                + (minor == 0 ? "" : ", " + counted(minor, "warning"))
                + (uncheckedKinds.isEmpty() ? "" : ", " + counted(uncheckedKinds.size(), "kind") + " with no schema");
    }

    private int errors() {
        return (int) violations.stream()
                .filter(violation -> violation.severity() == Finding.Severity.ERROR)
                .count();
    }

    private static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    @Override
    public String toString() {
        return summary();
    }
}
