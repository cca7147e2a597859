package dev.pintle.cli.command.release;

import dev.pintle.release.ReleasePlan;
import dev.pintle.release.ReleasePlan.Change;
import dev.pintle.release.ReleasePlan.Delete;
import dev.pintle.release.ReleasePlan.FieldChange;
import dev.pintle.release.ReleasePlan.Keep;
import dev.pintle.release.ReleasePlan.Problem;
import dev.pintle.release.ReleasePlan.Recreate;
import dev.pintle.release.ReleasePlan.Reject;
import dev.pintle.release.ReleasePlan.RevisionId;
import dev.pintle.release.ReleasePlan.RunHook;
import dev.pintle.release.ReleasePlan.Step;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A plan as the maps and lists of {@code -o json} and {@code -o yaml}. */
final class PlanData {
    private PlanData() {}

    static Map<String, Object> of(ReleasePlan plan) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("release", plan.release());
        data.put("namespace", plan.namespace());
        plan.from().ifPresent(from -> data.put("from", of(from)));
        data.put("to", of(plan.to()));
        data.put("steps", plan.steps().stream().map(PlanData::of).toList());
        Map<String, Object> summary = new LinkedHashMap<>();
        for (PlanAction action : PlanAction.values()) {
            summary.put(action.toString(), plan.steps(action.kind).size());
        }
        data.put("summary", summary);
        return data;
    }

    private static Map<String, Object> of(RevisionId revision) {
        return new TreeMap<>(Map.of(
                "revision", revision.number(), "chart", revision.chartName(), "version", revision.chartVersion()));
    }

    private static Map<String, Object> of(Step step) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("action", PlanAction.of(step).toString());
        data.put("apiVersion", step.object().apiVersion());
        data.put("kind", step.object().kind());
        data.put("namespace", step.object().namespace());
        data.put("name", step.object().name());
        if (step instanceof RunHook hook) {
            data.put("hook", hook.event().toString());
        } else if (step instanceof Change change) {
            data.put("restartsPods", change.restartsPods());
        } else if (step instanceof Recreate recreate) {
            data.put("keepsPods", recreate.keepsPods());
        } else if (step instanceof Delete delete) {
            data.put("orphan", delete.isOrphan());
        } else if (step instanceof Keep keep) {
            data.put("reason", word(keep.reason()));
        } else if (step instanceof Reject reject) {
            data.put("remedies", reject.remedies().stream().map(PlanData::word).toList());
        }
        data.put(
                "problems",
                PlanAction.problemsOf(step).stream().map(PlanData::of).toList());
        data.put("fields", PlanAction.fieldsOf(step).stream().map(PlanData::of).toList());
        step.unchecked().ifPresent(reason -> data.put("unchecked", reason));
        return data;
    }

    private static Map<String, @Nullable Object> of(FieldChange field) {
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("path", field.path());
        data.put("before", field.before());
        data.put("after", field.after());
        return data;
    }

    private static Map<String, Object> of(Problem problem) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("kind", word(problem.kind()));
        data.put("field", problem.field());
        data.put("message", problem.message());
        problem.location().ifPresent(at -> data.put("template", at.withoutColumn()));
        problem.valueLocation().ifPresent(at -> data.put("value", at.withoutColumn()));
        return data;
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
