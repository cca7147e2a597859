package dev.pintle.chart.internal.blame;

import dev.pintle.chart.internal.blame.Trials.Repair;
import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the cause of output that does not parse. A parser often stops lines later, so the cause is what a repair changes. */
public final class YamlBlame {
    private YamlBlame() {}

    /** The fault is where the parser stopped, in a file's output. */
    public static Optional<Diagnosis> of(Replay replay, Position fault, Predicate<String> parses) {
        return replay.of(fault.file()).flatMap(result -> {
            int index = Math.min(fault.line(), result.lines().size()) - 1;
            Draft draft = Draft.around(result.lines(), index);
            return draft.visibleNear(index - draft.before()).stream()
                    .boxed()
                    .findFirst()
                    .map(stop -> {
                        Repair repair = judge(draft, stop, new Trials(parses));
                        return result.diagnose(repair.chain(), draft.excerpt(repair.line(), stop), repair.hints());
                    });
        });
    }

    private static Repair judge(Draft draft, int stop, Trials trials) {
        Repair unrepaired = new Repair(draft.lines().get(stop).chain(), stop, List.of());
        if (trials.pass(draft.texts())) {
            return unrepaired;
        }
        LineRepairs inLine = new LineRepairs(draft, trials);
        return inLine.ofLayout(stop)
                .or(() -> new Shifts(draft, stop, trials).best())
                .or(() -> inLine.ofValue(stop))
                .orElse(unrepaired);
    }
}
