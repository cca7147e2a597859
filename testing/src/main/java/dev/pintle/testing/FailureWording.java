package dev.pintle.testing;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.Patch;
import dev.pintle.chart.Location;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.DiagnosisText;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.testing.internal.check.Mismatch;
import dev.pintle.testing.internal.run.AssertionJudge;
import dev.pintle.testing.internal.run.UnpackedChart;
import dev.pintle.testing.internal.suite.Assertion;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives what went wrong in a test its public form: with the paths of files for the names of templates, and without the secrets of the values that every test gets. */
final class FailureWording {
    private static final int DIFF_CONTEXT = 2;

    private final List<UnpackedChart> charts;
    private final Dict givenValues;
    private final RenderSecrets secrets;

    FailureWording(List<UnpackedChart> charts, Dict givenValues) {
        this(charts, givenValues, Set.of());
    }

    private FailureWording(List<UnpackedChart> charts, Dict givenValues, Set<String> moreSecrets) {
        this.charts = charts;
        this.givenValues = givenValues;
        this.secrets = new RenderSecrets(givenValues, moreSecrets);
    }

    /** For one test. A given value that its render has put into a Secret is secret, whatever its key. */
    FailureWording knowing(List<String> contentsOfSecrets) {
        Set<String> found = textsIn(givenValues)
                .filter(text -> contentsOfSecrets.stream().anyMatch(content -> content.contains(text)))
                .map(GoString::text)
                .collect(Collectors.toSet());
        return found.isEmpty() ? this : new FailureWording(charts, givenValues, found);
    }

    private static Stream<String> textsIn(@Nullable Object value) {
        if (value instanceof Dict dict) {
            return dict.keys().stream().flatMap(key -> textsIn(dict.get(key)));
        } else if (value instanceof Slice list) {
            return list.items().stream().flatMap(FailureWording::textsIn);
        }
        return value instanceof String text && !text.isBlank() ? Stream.of(text) : Stream.empty();
    }

    boolean hasSecret(String text) {
        return givenValues.size() > 0 && !secrets.mask(text).equals(text);
    }

    AssertionFailure failure(Assertion assertion, AssertionJudge.Fault fault) {
        Mismatch mismatch = fault.mismatch();
        Mismatch.Culprit culprit = mismatch.culprit();
        String expected = shown(mismatch.expected());
        String actual = shown(mismatch.actual());
        return new AssertionFailure(
                assertion.index(),
                (assertion.hasNot() ? "NOT " : "") + "`" + assertion.type() + "`",
                locate(assertion.position()),
                GoString.text(fault.template()),
                culprit == null
                        ? OptionalInt.empty()
                        : OptionalInt.of(culprit.document().index()),
                GoString.text(mismatch.path()),
                shown(mismatch.problem()),
                expected,
                actual,
                mismatch.isComparison() ? diff(expected, actual) : "",
                fault.source().map(this::templateLine));
    }

    private AssertionFailure.TemplateLine templateLine(Diagnosis source) {
        return new AssertionFailure.TemplateLine(
                locate(source.site().position()),
                shown(source.site().line()),
                source.calls().stream().map(call -> locate(call.position())).toList());
    }

    /** A message, with its place before it or the template's line after it. */
    String error(RuntimeException cause) {
        Failure failure =
                secrets.mask(cause instanceof Failure own ? own : new Failure(String.valueOf(cause.getMessage())));
        String message = GoString.text(failure.getMessage());
        if (failure.diagnosis() != null) {
            return message + "\n" + DiagnosisText.of(failure.diagnosis());
        }
        return failure.position() == null ? message : locate(failure.position()).withoutColumn() + ": " + message;
    }

    Location locate(Position position) {
        String file = charts.stream()
                .flatMap(chart -> chart.fileOf(position.file()).stream())
                .findFirst()
                .map(Path::toString)
                .orElse(GoString.text(position.file()));
        return new Location(file, position.line(), position.column());
    }

    private String shown(String text) {
        return GoString.text(GoString.trimSuffix(secrets.mask(text), "\n"));
    }

    private static String diff(String expected, String actual) {
        List<String> before = List.of(expected.split("\n", -1));
        Patch<String> patch = DiffUtils.diff(before, List.of(actual.split("\n", -1)), new MyersDiffWithLinearSpace<>());
        List<String> lines = UnifiedDiffUtils.generateUnifiedDiff("Expected", "Actual", before, patch, DIFF_CONTEXT);
        // This algorithm mixes the added lines of a change with the removed ones.
        for (int start = 2, end = 2; end <= lines.size(); end++) {
            if (end == lines.size()
                    || !(lines.get(end).startsWith("+") || lines.get(end).startsWith("-"))) {
                lines.subList(start, end).sort(Comparator.comparing(line -> line.startsWith("+")));
                start = end + 1;
            }
        }
        return String.join("\n", lines);
    }
}
