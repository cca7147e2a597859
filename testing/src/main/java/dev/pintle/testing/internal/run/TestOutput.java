package dev.pintle.testing.internal.run;

import dev.pintle.chart.internal.render.TemplateRunFailure;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.sourcemap.OutputLineLocator;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** What came of a test's render. */
public sealed interface TestOutput {
    /**
     * The output of each template that the suite selects, by full name.
     *
     * @param lines null if a post-renderer has changed them
     */
    record Rendered(
            SortedMap<String, String> files, @Nullable OutputLineLocator lines) implements TestOutput {}

    /**
     * The chart has refused the values, or a template has failed.
     *
     * @param template the one at fault, or empty if the error belongs to all
     * @param spellings what {@code failedTemplate} may call the error, the likeliest first
     */
    record Failed(Failure failure, String template, List<String> spellings) implements TestOutput {
        static Failed of(Failure failure) {
            if (!(failure instanceof TemplateRunFailure run)) {
                return new Failed(
                        failure,
                        "",
                        List.of(failure.helmMessage(), failure.helmMessage().stripTrailing()));
            }
            // helm-unittest cuts a message of several lines after the first, and Go's words on where it was at the
            // first or the last colon. It drops the line breaks that the rest starts with.
            String problem = run.problem();
            String afterFirstLine = problem.substring(problem.indexOf('\n') + 1);
            String withoutBlankLines = GoString.trimStart(afterFirstLine, c -> c == '\n');
            String afterAction = problem.replaceFirst("(?s)^executing .*?>: ", "");
            return new Failed(
                    failure,
                    SlashPaths.base(run.file()).startsWith("_") ? "" : run.file(),
                    problem.startsWith("\n")
                            ? List.of(withoutBlankLines, afterFirstLine, problem)
                            : List.of(problem, withoutBlankLines, afterFirstLine, afterAction));
        }
    }
}
