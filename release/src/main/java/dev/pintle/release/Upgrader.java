package dev.pintle.release;

import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans and runs an upgrade. */
record Upgrader(ReleaseContext context, Upgrade request) {
    private static final String WHOSE = "new release manifest";

    Release upgrade() {
        Takeover takeover = new Takeover(context, request.name);
        History history = takeover.freeRelease(request);
        if (request.installsIfAbsent && (history.isEmpty() || history.endsIn(Status.UNINSTALLED))) {
            context.tell(new ReleaseEvent.InstallingInstead(request.name));
            return new Installer(context, Install.insteadOf(request).replace(!history.isEmpty())).install();
        }

        request.requireConsistent();
        StoredRevision storedBase = takeover.advising(history, history::upgradeBase);
        Release base = Release.of(storedBase);
        Release last = storedBase.equals(history.last()) ? base : Release.of(history.last());
        EarlierObjects earlier = EarlierObjects.of(context, history, storedBase);
        // Only while none of its objects exist may the templates and hooks take a stopped release for new.
        if (request.installsIfAbsent
                && InterruptedRevision.leavesNameFree(history, context.records())
                && !earlier.anyIsLive(context.ownership(request.name))) {
            Install install =
                    Install.insteadOf(request).values(request.valuesAfter(base)).labels(labelsAfter(last));
            return new Installer(context, install.replace(true)).install();
        }
        ApplyMethod method = request.applyMethodAfter(last);
        Method updateMethod = request.updateMethod(method);
        RevisionRenderer renderer = new RevisionRenderer(context, request);
        Values values = request.valuesAfter(base);
        tellOfHiddenDefaults(base, values);
        attendToCrds(base, last, method);
        Release draft = draft(
                request.chart.render(options(renderer.onCluster(values, Set.of()), base, last)
                        .build()),
                base,
                last,
                method);
        List<KubeObject> target = renderer.owned(draft, List.of(), WHOSE);
        ObjectPlanner planner = new ObjectPlanner(context, request, earlier);
        if (request.isDryRun()) {
            planner.requireOwnable(target, "update");
            return draft.with(Status.PENDING_UPGRADE, request.descriptionOr("Dry run complete"));
        }

        ObjectPlan objects = planner.plan(draft, target, "update");
        Plan plan = new Plan(
                request,
                new Transition(
                        Operation.UPGRADE,
                        history,
                        storedBase,
                        request.maxHistory.orElse(context.maxHistory()),
                        request.descriptionOr("Upgrade complete")),
                draft.with(Status.PENDING_UPGRADE, "Preparing upgrade"),
                objects,
                updateMethod,
                StoppedInstall.owesPostInstallHooks(context, history, request, draft),
                request.cleansUp ? EnumSet.allOf(Operation.Stage.class) : Set.of());
        return PlanRunner.run(
                context,
                plan,
                (stage, failure, created) ->
                        request.undoesFailure ? undo(draft.revision(), objects.adopted(), failure) : failure);
    }

    private void tellOfHiddenDefaults(Release base, Values values) {
        if (request.earlierValues == Upgrade.EarlierValues.REUSE) {
            List<String> hidden = HiddenDefaults.of(request.chart, base.computedValues(), values);
            if (!hidden.isEmpty()) {
                context.tell(new ReleaseEvent.DefaultsHidden(hidden));
            }
        }
    }

    private void attendToCrds(Release base, Release last, ApplyMethod method) {
        CrdInstaller crds = new CrdInstaller(context, request, request.valuesAfter(base));
        if (request.upgradesCrds) {
            crds.apply(
                    new Method.ServerSide(true),
                    render -> options(render, base, last),
                    (trial, definitions) -> new RevisionRenderer(context, request)
                            .owned(RecordSize.fitted(draft(trial, base, last, method), context), definitions, WHOSE));
        } else if (request.installsCrds) {
            crds.warnIfOutdated();
        }
    }

    private RenderRequest.Builder options(RenderRequest.Builder render, Release base, Release last) {
        render.upgrade(true).revision(last.revision() + 1);
        return request.earlierValues == Upgrade.EarlierValues.REUSE ? render.defaults(base.computedValues()) : render;
    }

    private Release draft(Rendering rendering, Release base, Release last, ApplyMethod method) {
        return new RevisionRenderer(context, request)
                .draft(rendering, request.valuesAfter(base), last.revision() + 1, labelsAfter(last), method)
                .withInfo("first_deployed", base.record().at("info", "first_deployed"));
    }

    private Map<String, String> labelsAfter(Release last) {
        Map<String, String> labels = new HashMap<>(last.labels());
        labels.putAll(request.labels);
        labels.values().removeIf("null"::equals);
        return labels;
    }

    private OperationFailure undo(int revision, Set<KubeObject.Key> adopted, OperationFailure failure) {
        try {
            Optional<StoredRevision> target =
                    DeployedRevisions.of(context.history(request.name), context).lastGood();
            if (target.isEmpty()) {
                return failure.during(
                        "unable to find a previously successful release when attempting to rollback. original upgrade error");
            }
            new Restorer(
                            context,
                            Rollback.undoing(request, revision, target.get().revision(), adopted))
                    .rollBack();
        } catch (OperationFailure e) {
            return e.during("an error occurred while rolling back the release. original upgrade error: "
                    + failure.getMessage());
        }
        return failure.during(
                "release " + request.name + " failed, and has been rolled back due to rollback-on-failure being set");
    }
}
