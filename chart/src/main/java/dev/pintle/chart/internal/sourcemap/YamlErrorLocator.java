package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.sourcemap.RepairTrials.Repair;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds the template line behind output that is not valid YAML. A parser often stops lines later, so this looks for a
 * change that makes the output parse.
 */
public final class YamlErrorLocator {
    private YamlErrorLocator() {}

    /** Diagnoses a YAML error, given the place in a file's output where the parser stopped. */
    public static Optional<Diagnosis> of(TracedReplay replay, Position fault, Predicate<String> parses) {
        return replay.of(fault.file()).flatMap(result -> {
            int index = Math.min(fault.line(), result.lines().size()) - 1;
            TracedDocument document = TracedDocument.around(result.lines(), index);
            return document.visibleNear(index - document.before()).stream()
                    .boxed()
                    .findFirst()
                    .map(stop -> {
                        Repair repair = judge(document, stop, new RepairTrials(parses));
                        return result.diagnose(repair.chain(), document.excerpt(repair.line(), stop), repair.hints());
                    });
        });
    }

    private static Repair judge(TracedDocument document, int stop, RepairTrials trials) {
        Repair unrepaired = new Repair(document.lines().get(stop).chain(), stop, List.of());
        if (trials.pass(document.texts())) {
            return unrepaired;
        }
        LineRepairs inLine = new LineRepairs(document, trials);
        return inLine.ofLayout(stop)
                .or(() -> new IndentationRepairs(document, stop, trials).best())
                .or(() -> inLine.ofValue(stop))
                .orElse(unrepaired);
    }
}
