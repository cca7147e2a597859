package dev.pintle.builds;

import dev.pintle.library.Pintle;
import dev.pintle.release.Difference;
import dev.pintle.release.ReleasePlan;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows what an {@link UpgradeStep} would do, and fails if the server would reject any of it. It changes nothing. */
public record PlanStep(ReleaseOptions release, RolloutOptions rollout) implements ReleaseStep {
    private static final int LONGEST_VALUE = 300;

    @Override
    public boolean isCheck() {
        return true;
    }

    @Override
    public void run(Pintle pintle, BuildChart chart) {
        ReleasePlan plan = pintle.releases().plan(rollout.request(pintle, chart, release.nameOf(chart)));
        chart.log.info("Plan for " + plan.release() + " in " + plan.namespace() + ": "
                + plan.from().map(PlanStep::revision).orElse("new release") + " -> " + revision(plan.to()));
        plan.steps().stream()
                .flatMap(PlanStep::lines)
                .forEach(line -> chart.log.info("  " + line.replaceAll("\\p{Cc}", " ")));
        chart.log.info("  " + plan.steps(ReleasePlan.Unchanged.class).size() + " unchanged");
        plan.steps().stream()
                .flatMap(step -> step.unchecked().stream())
                .findFirst()
                .ifPresent(why ->
                        chart.log.warn("Some steps are estimates, since the server has not checked them: " + why));
        if (plan.isRejected()) {
            throw new BuildException("the server would reject "
                    + plan.steps(ReleasePlan.Reject.class).stream()
                            .map(step -> EventLog.name(step.object()))
                            .collect(Collectors.joining(", "))
                    + " of " + plan.release());
        }
    }

    private static String revision(ReleasePlan.RevisionId id) {
        return "revision " + id.number() + " (" + id.chartName() + " " + id.chartVersion() + ")";
    }

    private static Stream<String> lines(ReleasePlan.Step step) {
        String name = EventLog.name(step.object());
        if (step instanceof ReleasePlan.RunHook hook) {
            return Stream.of("run " + name + ": " + hook.event() + " hook");
        } else if (step instanceof ReleasePlan.Create) {
            return Stream.of("create " + name);
        } else if (step instanceof ReleasePlan.Change change) {
            return withDetails(
                    "change " + name + (change.restartsPods() ? ": restarts its pods" : ""),
                    List.of(),
                    change.fields());
        } else if (step instanceof ReleasePlan.Recreate recreate) {
            return withDetails("recreate " + name, recreate.problems(), recreate.fields());
        } else if (step instanceof ReleasePlan.Reject reject) {
            return withDetails("reject " + name, reject.problems(), reject.fields());
        } else if (step instanceof ReleasePlan.Keep keep) {
            return Stream.of("keep " + name + ": "
                    + keep.reason().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        }
        return step instanceof ReleasePlan.Delete ? Stream.of("delete " + name) : Stream.empty();
    }

    private static Stream<String> withDetails(
            String head, List<ReleasePlan.Problem> problems, List<ReleasePlan.FieldChange> fields) {
        Stream<String> details = Stream.concat(
                problems.stream()
                        .map(problem -> problem.message()
                                + problem.location()
                                        .map(at -> " (" + at.withoutColumn() + ")")
                                        .orElse("")),
                fields.stream().flatMap(PlanStep::lines));
        return Stream.concat(Stream.of(head), details.map(line -> "    " + line));
    }

    private static Stream<String> lines(ReleasePlan.FieldChange field) {
        if (field.lines().isEmpty()) {
            return Stream.of(field.path() + ": " + shown(field.before()) + " -> " + shown(field.after()));
        }
        return Stream.concat(
                Stream.of(field.path() + ":"),
                field.lines().stream()
                        .filter(line -> line.mark() != Difference.Mark.KEPT)
                        .map(line -> (line.mark() == Difference.Mark.ADDED ? "  + " : "  - ") + shown(line.text())));
    }

    private static String shown(@Nullable Object value) {
        String text = value == null ? "(none)" : value.toString();
        return text.length() <= LONGEST_VALUE ? text : text.substring(0, LONGEST_VALUE) + "...";
    }
}
