package dev.pintle.cli.command.release;

import dev.pintle.cli.output.Colours;
import dev.pintle.cli.output.TerminalText;
import dev.pintle.release.ObjectId;
import dev.pintle.release.ReleasePlan;
import dev.pintle.release.ReleasePlan.Change;
import dev.pintle.release.ReleasePlan.Delete;
import dev.pintle.release.ReleasePlan.Keep;
import dev.pintle.release.ReleasePlan.Problem;
import dev.pintle.release.ReleasePlan.Recreate;
import dev.pintle.release.ReleasePlan.Reject;
import dev.pintle.release.ReleasePlan.RevisionId;
import dev.pintle.release.ReleasePlan.RunHook;
import dev.pintle.release.ReleasePlan.Step;
import dev.pintle.release.ReleasePlan.Unchanged;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan in words, for a terminal or for a comment on a pull request. */
final class PlanText {
    private static final int NAME_COLUMN = 22;

    /** GitHub refuses a comment of more than 65,536 characters. */
    private static final int LONGEST_COMMENT = 60_000;

    /** One line, and the step whose colour it has, if any. */
    record Line(String text, @Nullable PlanAction colour) {}

    private final ReleasePlan plan;
    private final List<Line> lines = new ArrayList<>();
    private final int actionWidth;

    PlanText(ReleasePlan plan) {
        this.plan = plan;
        this.actionWidth = (plan.steps(Recreate.class).isEmpty() ? "change" : "recreate").length() + 2;
        plan.steps().stream().filter(step -> !(step instanceof Unchanged)).forEach(this::add);
    }

    String table(Colours colours) {
        StringBuilder text = new StringBuilder(colours.heading(TerminalText.harmless(heading())) + "\n\n");
        lines.forEach(line -> text.append("  ").append(painted(line, colours)).append('\n'));
        return text + (lines.isEmpty() ? "" : "\n") + summary() + "\n"
                + uncheckedNotes().map(note -> note + "\n").collect(Collectors.joining());
    }

    /** All that comes from a chart or a cluster is escaped or stands in a code block, whose fence nothing in it can match. */
    String markdown() {
        StringBuilder block = new StringBuilder();
        int shown = 0;
        List<Line> all = Stream.concat(lines.stream(), uncheckedNotes().map(note -> new Line(note, null)))
                .toList();
        for (; shown < all.size() && block.length() + all.get(shown).text().length() < LONGEST_COMMENT; shown++) {
            PlanAction colour = all.get(shown).colour();
            block.append(colour == null ? ' ' : colour.sign)
                    .append(' ')
                    .append(all.get(shown).text())
                    .append('\n');
        }
        String fence = "`"
                .repeat(Pattern.compile("`+")
                        .matcher(block)
                        .results()
                        .mapToInt(run -> run.group().length() + 1)
                        .reduce(3, Math::max));
        String rejected = plan.steps(Reject.class).stream()
                .limit(20)
                .map(step -> escaped(nameOf(step)))
                .collect(Collectors.joining(", "));
        return "### " + escaped(heading()) + "\n\n**" + summary() + "**\n"
                + (rejected.isEmpty() ? "" : "\nThe server would reject " + rejected + ".\n")
                + (all.isEmpty() ? "" : "\n" + fence + "diff\n" + block + fence + "\n")
                + (shown < all.size() ? "\n" + (all.size() - shown) + " more lines do not fit in a comment.\n" : "");
    }

    private static String escaped(String text) {
        return TerminalText.harmless(text)
                .replaceAll("[\\\\`*_\\[\\]<>&~|$!#]", "\\\\$0")
                .replace("@", "@\u200b");
    }

    private static String painted(Line line, Colours colours) {
        return line.colour() == null
                ? line.text()
                : switch (line.colour()) {
                    case CREATE -> colours.added(line.text());
                    case CHANGE, RECREATE -> colours.changed(line.text());
                    case DELETE, REJECT -> colours.removed(line.text());
                    case RUN, KEEP, UNCHANGED -> line.text();
                };
    }

    private String heading() {
        RevisionId to = plan.to();
        RevisionId from = plan.from().orElse(null);
        if (from == null) {
            return plan.release() + ": new release, " + to.chartName() + " " + to.chartVersion();
        }
        String newChart = (from.chartName().equals(to.chartName()) ? "" : to.chartName() + " ") + to.chartVersion();
        return plan.release() + ": revision " + from.number()
                + (from.number() == to.number() ? " stays" : " → " + to.number()) + ", " + from.chartName() + " "
                + from.chartVersion() + (newChart.equals(from.chartVersion()) ? "" : " → " + newChart);
    }

    private String summary() {
        String counts = Stream.of(PlanAction.values())
                .filter(action ->
                        !action.counted.isEmpty() && !plan.steps(action.kind).isEmpty())
                .map(action -> plan.steps(action.kind).size() + " " + action.counted)
                .collect(Collectors.joining(", "));
        return counts.isEmpty() ? "No objects" : counts;
    }

    /** A line for each reason why objects were not checked. A refusal names its object, so only the first few are told. */
    private Stream<String> uncheckedNotes() {
        Map<String, List<Step>> byReason = new LinkedHashMap<>();
        plan.steps()
                .forEach(step -> step.unchecked()
                        .ifPresent(reason -> byReason.computeIfAbsent(reason, key -> new ArrayList<>())
                                .add(step)));
        int most = 5;
        int others = byReason.values().stream().skip(most).mapToInt(List::size).sum();
        return Stream.concat(
                        byReason.entrySet().stream()
                                .limit(most)
                                .map(group -> "Not checked: "
                                        + nameOf(group.getValue().get(0))
                                        + (group.getValue().size() > 1
                                                ? " and " + (group.getValue().size() - 1) + " more"
                                                : "")
                                        + ": " + group.getKey()),
                        others == 0
                                ? Stream.empty()
                                : Stream.of("Not checked: " + others + " more, which -o json lists"))
                .map(TerminalText::harmless);
    }

    private void add(Step step) {
        PlanAction action = PlanAction.of(step);
        List<String> notes = notesOn(step);
        String name = nameOf(step);
        String head = action + " ".repeat(actionWidth - action.toString().length()) + name;
        add(new Line(
                notes.isEmpty() ? head : head + " ".repeat(Math.max(3, NAME_COLUMN + 1 - name.length())) + notes.get(0),
                action));
        String indent = " ".repeat(actionWidth + 2);
        notes.stream().skip(1).forEach(note -> add(new Line(indent + note, action)));
        FieldLines.of(PlanAction.fieldsOf(step)).forEach(line -> add(new Line(indent + line.text(), line.colour())));
    }

    private void add(Line line) {
        lines.add(new Line(TerminalText.harmless(line.text()), line.colour()));
    }

    private String nameOf(Step step) {
        ObjectId object = step.object();
        return object.kind() + "/" + (object.name().isEmpty() ? "(generated name)" : object.name())
                + (object.namespace().isEmpty() || object.namespace().equals(plan.namespace())
                        ? ""
                        : " in " + object.namespace());
    }

    private static List<String> notesOn(Step step) {
        List<String> notes = new ArrayList<>();
        if (step instanceof RunHook hook) {
            notes.add(hook.event() + " hook");
        } else if (step instanceof Change change && change.restartsPods()) {
            notes.add("restarts its pods");
        } else if (step instanceof Recreate recreate && step.object().kind().equals("StatefulSet")) {
            notes.add((recreate.keepsPods() ? "keeps" : "replaces") + " its pods; its claims stay as they are");
        } else if (step instanceof Delete delete && delete.isOrphan()) {
            notes.add("left by a failed revision");
        } else if (step instanceof Keep keep) {
            notes.add("dropped from the chart, but "
                    + switch (keep.reason()) {
                        case HOLDS_DATA -> "holds data";
                        case RESOURCE_POLICY -> "its resource policy is keep";
                        case HOLDS_KEPT_OBJECT -> "holds an object that is kept";
                        case ADOPTED -> "was there before the failed revision that adopted it";
                        case NOT_OWNED -> "is no longer this release's";
                    });
        }
        PlanAction.problemsOf(step).forEach(problem -> notes.add(problem.message() + placeOf(problem)));
        return notes;
    }

    /** A template's name begins with its chart's, which the heading has. */
    private static String placeOf(Problem problem) {
        return problem.location()
                .map(at -> " (" + at.withoutColumn().replaceFirst("^[^/]*/", "")
                        + problem.valueLocation()
                                .map(value -> ", from " + value.withoutColumn())
                                .orElse("") + ")")
                .orElse("");
    }
}
