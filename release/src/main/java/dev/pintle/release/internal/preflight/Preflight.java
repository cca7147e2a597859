package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.plan.EarlierObjects;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.support.internal.concurrent.Workers;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks all writes of a plan by dry runs, at once. Only a server that cannot be reached makes it fail. */
public record Preflight(ClusterReader cluster) {
    public PreflightReport check(Plan plan) {
        ObjectChecker checker =
                new ObjectChecker(cluster, plan.options().preflight().recreatesImmutable());
        Workers workers = cluster.api().workers();
        EarlierWrites earlier = new EarlierWrites();
        plan.newNamespace()
                .ifPresent(namespace -> earlier.addNamespace(namespace.target().name()));
        // These may have been applied by now, and then only their old state shows that they have just changed.
        List<CheckedObject> crds = workers.map(
                crdsToCheck(plan),
                change -> checker.checkOnce(change, plan.crds().method()));
        List<CheckedObject> objects =
                workers.map(plan.objects().changes(), change -> checker.check(change, plan.method()));
        List<CheckedObject> hooks = workers.map(hookObjects(plan), hook -> checkHook(hook, plan.hookMethod(), checker));
        return new PreflightReport(
                plan,
                crds.stream().map(earlier::next).toList(),
                objects.stream().map(earlier::next).toList(),
                hooks.stream()
                        .map(earlier::next)
                        .filter(hook -> hook.verdict() instanceof Verdict.Rejected)
                        .toList());
    }

    /** What the plan is expected to change, with no dry run. */
    public static PreflightReport estimate(Plan plan) {
        Function<ObjectChange, CheckedObject> estimate =
                change -> CheckedObject.unchecked(change, "the preflight is off", false);
        return new PreflightReport(
                plan,
                plan.crds().changes().stream().map(estimate).toList(),
                plan.objects().changes().stream().map(estimate).toList(),
                List.of());
    }

    /** A real run applies the definitions first anyway, and needs to know only whether the schema of its objects changes. */
    private static List<ObjectChange> crdsToCheck(Plan plan) {
        Set<String> used = plan.objects().target().stream()
                .map(object -> EarlierWrites.definitionOf(object.type()))
                .collect(Collectors.toSet());
        return plan.crds().changes().stream()
                .filter(crd -> plan.options().change().isDryRun()
                        || (crd.existed() && used.contains(crd.target().name())))
                .toList();
    }

    /**
     * In a real run, those of the post hooks, since a pre hook fails early enough by itself. Custom resources are left out:
     * a chart makes one a hook so that an operator or an earlier hook can define it first.
     */
    private List<KubeObject> hookObjects(Plan plan) {
        Stream<HookRecord> hooks = plan.options().change().isDryRun()
                ? Stream.concat(plan.preHooks().stream(), plan.postHooks().stream())
                : plan.postHooks().stream();
        return hooks.distinct()
                .flatMap(hook -> EarlierObjects.objectsOf(hook, cluster).stream())
                .filter(object -> object.type().isBuiltIn())
                .toList();
    }

    /** A hook's last object is usually deleted first, so a dry run over it says nothing, unless it cannot be decoded. */
    private CheckedObject checkHook(KubeObject hook, WriteMethod method, ObjectChecker checker) {
        CheckedObject checked = checker.checkOnce(ObjectChange.creating(hook), method);
        boolean isSure = checked.isUndecodable()
                || (checked.verdict() instanceof Verdict.Rejected
                        && !cluster.live(hook).isPresent());

        return isSure ? checked : CheckedObject.unchecked(checked.change(), "it is a hook", false);
    }
}
