package dev.pintle.release.internal.lifecycle;

import dev.pintle.release.internal.apply.ClusterWriter;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.ReleaseNames;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.lock.Takeover;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.plan.ChangeOptions;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.plan.CrdPlanner;
import dev.pintle.release.internal.plan.InstallPlanner;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.plan.RollbackPlanner;
import dev.pintle.release.internal.plan.RolloutOptions;
import dev.pintle.release.internal.plan.UpgradePlanner;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Installs, upgrades and rolls back: frees the release, has the change planned and, unless it is a dry run, runs the plan. */
public record Rollouts(
        ClusterReader cluster,
        ClusterWriter writer,
        Records records,
        Events events,
        Takeover takeover,
        PlanRunner runner,
        Uninstaller uninstaller) {
    private static final PlanRunner.Undo NO_UNDO = (stage, failure, created) -> failure;

    /** Returns the deployed revision or, for a dry run, the one that would be stored. As in Helm, a dry run does not mind a name that is in use. */
    public Revision install(ChartOptions options, boolean replaces) {
        ChangeOptions change = options.change();
        options.requireConsistent();
        ReleaseNames.problemWith(change.name()).ifPresent(problem -> {
            throw new OperationFailure("release name check failed: " + problem);
        });
        History history = change.isDryRun() ? new History(change.name(), List.of()) : takeover.freeRelease(change);
        InstallPlanner planner = new InstallPlanner(cluster, records, events, options, history);
        try {
            planner.requireFreeName(replaces);
        } catch (OperationFailure e) {
            throw takeover.withWayOut(e, history).during("release name check failed");
        }
        apply(planner.planCrds());
        Revision rendered = planner.render();
        if (change.isDryRun()) {
            return planner.plan(rendered).pending().with(RevisionStatus.PENDING_INSTALL, "Dry run complete");
        }
        Revision fitted = records.fitted(rendered);
        Plan plan = afterDeletions(() -> planner.plan(fitted));
        PlanRunner.Recovery recovery =
                options.undoesFailure() ? onFailure().ofInstall(plan) : new PlanRunner.Recovery(Set.of(), NO_UNDO);
        if (options.createsNamespace()) {
            NamespaceCreator.createIfMissing(cluster, writer.applier(), planner.creationMethod());
        }
        return runner.run(plan, recovery);
    }

    public Revision upgrade(UpgradePlanner.Options options) {
        ChangeOptions change = options.chart().change();
        History history = takeover.freeRelease(change);
        if (options.installsIfAbsent() && (history.isEmpty() || history.endsIn(RevisionStatus.UNINSTALLED))) {
            events.installingInstead(change.name());
            return install(options.chart(), !history.isEmpty());
        }
        options.chart().requireConsistent();
        UpgradePlanner planner =
                new UpgradePlanner(cluster, records, events, options, history, orWayOut(history, history::upgradeBase));
        Optional<ChartOptions> install = planner.installInstead();
        if (install.isPresent()) {
            return install(install.get(), true);
        }
        planner.tellOfHiddenDefaults();
        apply(planner.planCrds());
        Revision rendered = planner.render();
        if (change.isDryRun()) {
            return planner.plan(rendered)
                    .pending()
                    .with(RevisionStatus.PENDING_UPGRADE, change.descriptionOr("Dry run complete"));
        }
        Plan plan = afterDeletions(() -> planner.plan(rendered));
        IntConsumer rollBackTo = target -> rollBack(
                plan.options().undoing(rendered.number()),
                target,
                plan.objects().adopted());
        return runner.run(
                plan,
                new PlanRunner.Recovery(
                        plan.options().cleansUp() ? EnumSet.allOf(Operation.Stage.class) : Set.of(),
                        options.chart().undoesFailure() ? onFailure().ofUpgrade(change.name(), rollBackTo) : NO_UNDO));
    }

    /**
     * Restores a revision, or for zero the one before the last.
     *
     * @param adopted if this undoes a failed upgrade, the objects that were there before it
     */
    public Revision rollBack(RolloutOptions options, int revision, Set<KubeObject.Key> adopted) {
        History history = takeover.freeRelease(options.change());
        RollbackPlanner planner = new RollbackPlanner(cluster, records, events, options, history, revision);
        Revision target = orWayOut(history, planner::target);
        if (options.change().isDryRun()) {
            return planner.plan(target, adopted).pending();
        }
        return runner.run(
                afterDeletions(() -> planner.plan(target, adopted)),
                new PlanRunner.Recovery(
                        options.cleansUp() ? Set.of(Operation.Stage.APPLY) : Set.of(),
                        (stage, failure, created) -> stage == Operation.Stage.WAIT
                                ? failure.during("release " + history.name() + " failed")
                                : failure));
    }

    private void apply(CrdPlanner.CrdPlan crds) {
        writer.applier()
                .ensure(
                        crds.objects(),
                        crds.method(),
                        object -> "failed to install CRD " + crds.sources().get(object.key()));
    }

    /** Plans and, if objects of the plan are being deleted, waits until they have gone and plans again. */
    private Plan afterDeletions(Supplier<Plan> planner) {
        Plan plan = planner.get();
        List<KubeObject> leaving = plan.objects().beingDeleted();
        if (leaving.isEmpty()) {
            return plan;
        }
        try {
            writer.waiter(plan.options().change().waiting()).untilGone(leaving);
        } catch (OperationFailure e) {
            throw new OperationFailure(
                    "an object of the release is being deleted, and cannot be created again until it has gone: "
                            + e.getMessage()
                            + "\nA claim goes when its last pod does, so save its data first. A revision without that object is not held up",
                    e);
        }
        return planner.get();
    }

    private <T> T orWayOut(History history, Supplier<T> decision) {
        try {
            return decision.get();
        } catch (OperationFailure e) {
            throw takeover.withWayOut(e, history);
        }
    }

    private RollbackOnFailure onFailure() {
        return new RollbackOnFailure(cluster, records, uninstaller);
    }
}
