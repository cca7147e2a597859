package dev.pintle.chart;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.DiagnosisText;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The place in a template that caused a failure, and how to mend it. Immutable. */
public final class Explanation {
    private final Location location;
    private final @Nullable Location valueLocation;
    private final String sourceLine;
    private final List<Location> calls;
    private final SortedMap<Integer, String> renderedLines = new TreeMap<>();
    private final List<String> hints;
    private final String block;

    Explanation(Diagnosis diagnosis, @Nullable Position ofValue) {
        this.valueLocation = Location.of(ofValue);
        this.location = locate(diagnosis.site());
        this.sourceLine = GoString.text(diagnosis.site().line());
        this.calls = diagnosis.calls().stream().map(Explanation::locate).toList();
        diagnosis.excerpt().lines().forEach((number, line) -> renderedLines.put(number, GoString.text(line)));
        this.hints = diagnosis.hints().stream().map(GoString::text).toList();
        this.block = DiagnosisText.of(diagnosis)
                + (valueLocation == null ? "" : "\n  the value is from " + valueLocation.withoutColumn());
    }

    static @Nullable Explanation of(@Nullable Diagnosis diagnosis) {
        return diagnosis == null ? null : new Explanation(diagnosis, null);
    }

    private static Location locate(Site site) {
        return requireNonNull(Location.of(site.position()));
    }

    /** The text or action to look at. For a fault in a {@code tpl} string, it is the action that ran the string. */
    public Location location() {
        return location;
    }

    /** For a field of an object, where the user gave the value that the line prints, if it plainly prints one. */
    public Optional<Location> valueLocation() {
        return Optional.ofNullable(valueLocation);
    }

    /** The whole line of the template at that location. */
    public String sourceLine() {
        return sourceLine;
    }

    /** The {@code include}, {@code tpl} and {@code template} calls that led there, innermost first. Recursion is listed once. */
    public List<Location> calls() {
        return calls;
    }

    /**
     * The output around the fault, by its line in what the file rendered to; empty if the template did not finish. The
     * values of a Secret, and of keys such as {@code password}, are masked.
     */
    public SortedMap<Integer, String> renderedLines() {
        return Collections.unmodifiableSortedMap(renderedLines);
    }

    /** Sentences on the cause and its cure. Their wording may change. */
    public List<String> hints() {
        return hints;
    }

    /** All of it as lines to print, with a caret under the source, and with long lines and chains cut. */
    @Override
    public String toString() {
        return block;
    }
}
