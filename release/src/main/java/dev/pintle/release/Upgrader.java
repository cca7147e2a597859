package dev.pintle.release;

import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.storage.Stored;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans and runs an upgrade. */
record Upgrader(Session session, Upgrade request) {
    Release upgrade() {
        History history = session.history(request.name);
        if (request.installsIfAbsent && (history.isEmpty() || history.endsIn(Status.UNINSTALLED))) {
            session.tell(new ReleaseEvent.InstallingInstead(request.name));
            return new Installer(session, Install.insteadOf(request).replace(!history.isEmpty())).install();
        }
        request.requireConsistent();
        Stored storedBase = history.upgradeBase();
        Release base = Release.of(storedBase);
        Release last = storedBase.equals(history.last()) ? base : Release.of(history.last());
        ApplyMethod method = request.applyMethodAfter(last);
        Release draft = draft(base, last, method);

        Drafter drafter = new Drafter(session, request);
        List<KubeObject> target = drafter.owned(draft.manifest(), "new release manifest");
        List<KubeObject> current = new ArrayList<>(session.objects(base.manifest(), "current release manifest"));
        current.addAll(drafter.adoptable(KubeObject.without(target, current), "update"));
        if (request.isDryRun()) {
            return draft.with(Status.PENDING_UPGRADE, request.descriptionOr("Dry run complete"));
        }
        boolean wasClientSide = !base.applyMethod().equals(Optional.of(ApplyMethod.SERVER_SIDE));
        Plan plan = new Plan(
                request,
                new Transition(
                        Operation.UPGRADE,
                        history,
                        storedBase,
                        request.maxHistory,
                        request.descriptionOr("Upgrade complete")),
                draft.with(Status.PENDING_UPGRADE, "Preparing upgrade"),
                current,
                target,
                request.updateMethod(method, wasClientSide, false),
                request.cleansUp ? EnumSet.allOf(Operation.Stage.class) : Set.of());
        return new Runner(session, plan).run((stage, failure) -> request.undoesFailure ? undo(failure) : failure);
    }

    private Release draft(Release base, Release last, ApplyMethod method) {
        Drafter drafter = new Drafter(session, request);
        Values values = request.valuesAfter(base);
        int revision = last.revision() + 1;
        RenderRequest.Builder render =
                drafter.onCluster(values, Set.of()).upgrade(true).revision(revision);
        if (request.earlierValues == Upgrade.EarlierValues.REUSE) {
            render.defaults(base.computedValues());
        }
        Map<String, String> labels = new HashMap<>(last.labels());
        labels.putAll(request.labels);
        labels.values().removeIf("null"::equals);
        return drafter.draft(request.chart.render(render.build()), values, revision, labels, method)
                .withInfo("first_deployed", base.record().at("info", "first_deployed"));
    }

    private OperationFailure undo(OperationFailure failure) {
        try {
            Optional<Stored> target = session.history(request.name).lastSuccessful();
            if (target.isEmpty()) {
                return failure.during(
                        "unable to find a previously successful release when attempting to rollback. original upgrade error");
            }
            new Restorer(session, Rollback.undoing(request, target.get().revision())).rollBack();
        } catch (OperationFailure e) {
            return e.during("an error occurred while rolling back the release. original upgrade error: "
                    + failure.getMessage());
        }
        return failure.during(
                "release " + request.name + " failed, and has been rolled back due to rollback-on-failure being set");
    }
}
