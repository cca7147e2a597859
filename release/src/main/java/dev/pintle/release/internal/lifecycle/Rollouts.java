package dev.pintle.release.internal.lifecycle;

import dev.pintle.release.internal.apply.ClusterWriter;
import dev.pintle.release.internal.history.DeployedRevisions;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.ReleaseNames;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.lifecycle.PreflightGate.Written;
import dev.pintle.release.internal.lock.Takeover;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.plan.ChangeOptions;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.plan.ChartPlanner;
import dev.pintle.release.internal.plan.CrdPlan;
import dev.pintle.release.internal.plan.InstallPlanner;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.plan.RepeatedRevision;
import dev.pintle.release.internal.plan.RollbackPlanner;
import dev.pintle.release.internal.plan.RolloutOptions;
import dev.pintle.release.internal.plan.UpgradePlanner;
import dev.pintle.release.internal.preflight.Preflight;
import dev.pintle.release.internal.preflight.PreflightReport;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Installs, upgrades and rolls back: frees the release, has the change planned and checked and, unless it is a dry run, runs the plan. */
public record Rollouts(
        ClusterReader cluster,
        ClusterWriter writer,
        Records records,
        Events events,
        Takeover takeover,
        PreflightGate gate,
        PlanRunner runner,
        Uninstaller uninstaller) {
    private static final PlanRunner.Undo NO_UNDO = (stage, failure, created) -> failure;

    /** Returns the deployed revision or, for a dry run, the one that would be stored. */
    public Revision install(ChartOptions options, boolean replaces) {
        return install(installPlanner(options, replaces));
    }

    private Revision install(InstallPlanner planner) {
        ChartOptions options = planner.options();
        if (options.change().isDryRun()) {
            return checked(dryRunPlan(planner)).with(RevisionStatus.PENDING_INSTALL, "Dry run complete");
        }
        CrdPlan crds = applyCrds(planner);
        Revision fitted = records.fitted(planner.render(CrdPlan.NONE));
        Plan plan = gate.admit(afterDeletions(() -> planner.plan(fitted, crds)), Written.CRDS);
        PlanRunner.Recovery recovery =
                options.undoesFailure() ? onFailure().ofInstall(plan) : new PlanRunner.Recovery(Set.of(), NO_UNDO);
        return runner.run(withNamespace(plan), recovery);
    }

    public Revision upgrade(UpgradePlanner.Options options) {
        ChangeOptions change = options.chart().change();
        ChartPlanner planner = upgradePlanner(options, events::installingInstead);
        if (planner instanceof InstallPlanner install) {
            return install(install);
        }
        Plan planned = change.isDryRun() ? dryRunPlan(planner) : planAfterCrds(planner);
        Optional<Revision> repeated = RepeatedRevision.of(planned, options);
        Optional<PreflightReport> report = repeated.filter(
                        same -> !options.chart().isClientOnly())
                .map(same -> new Preflight(cluster).check(planned));
        if (report.filter(PreflightReport::changesNoObject).isPresent()) {
            return skip(planned, repeated.orElseThrow());
        } else if (change.isDryRun()) {
            return checked(planned).with(RevisionStatus.PENDING_UPGRADE, change.descriptionOr("Dry run complete"));
        }
        Plan plan =
                report.map(made -> gate.admit(made, Written.CRDS)).orElseGet(() -> gate.admit(planned, Written.CRDS));

        IntConsumer rollBackTo = target -> rollBack(
                plan.options().undoing(plan.pending().number()),
                history -> target,
                plan.objects().adopted());
        return runner.run(
                plan,
                new PlanRunner.Recovery(
                        plan.options().cleansUp() ? EnumSet.allOf(Operation.Stage.class) : Set.of(),
                        options.chart().undoesFailure() ? onFailure().ofUpgrade(change.name(), rollBackTo) : NO_UNDO));
    }

    /**
     * Restores a revision.
     *
     * @param wanted picks it, where zero is the one before the last
     * @param adopted if this undoes a failed upgrade, the objects that were there before it
     */
    public Revision rollBack(
            RolloutOptions options, ToIntFunction<DeployedRevisions> wanted, Set<KubeObject.Key> adopted) {
        Supplier<Plan> planner = rollbackPlanner(options, wanted, adopted);
        if (options.change().isDryRun()) {
            return checked(planner.get());
        }
        return runner.run(
                gate.admit(afterDeletions(planner), Written.NOTHING),
                new PlanRunner.Recovery(
                        options.cleansUp() ? Set.of(Operation.Stage.APPLY) : Set.of(),
                        (stage, failure, created) -> stage == Operation.Stage.WAIT
                                ? failure.during("release " + options.change().name() + " failed")
                                : failure));
    }

    /** What the upgrade, or the install in its place, would do. The options must be those of a dry run. */
    public Plan planUpgrade(UpgradePlanner.Options options) {
        ChartPlanner planner = upgradePlanner(options, () -> {});
        CrdPlan crds = planner.planCrds();
        return planner.plan(planner.render(crds), crds);
    }

    /** What the rollback would do. The options must be those of a dry run. */
    public Plan planRollback(RolloutOptions options, ToIntFunction<DeployedRevisions> wanted) {
        return rollbackPlanner(options, wanted, Set.of()).get();
    }

    /** As in Helm, a dry run does not mind a name that is in use. */
    private InstallPlanner installPlanner(ChartOptions options, boolean replaces) {
        ChangeOptions change = options.change();
        requireInstallable(options);
        return installPlanner(
                options,
                replaces,
                change.isDryRun() ? new History(change.name(), List.of()) : takeover.freeRelease(change));
    }

    private InstallPlanner installPlanner(ChartOptions options, boolean replaces, History history) {
        InstallPlanner planner = new InstallPlanner(cluster, records, events, options, history);
        try {
            planner.requireFreeName(replaces);
        } catch (OperationFailure e) {
            throw takeover.withWayOut(e, history).during("release name check failed");
        }
        return planner;
    }

    private static void requireInstallable(ChartOptions options) {
        options.requireConsistent();
        ReleaseNames.problemWith(options.change().name()).ifPresent(problem -> {
            throw new OperationFailure("release name check failed: " + problem);
        });
    }

    /** The planner of the upgrade or, if there is nothing to upgrade, of an install. */
    private ChartPlanner upgradePlanner(UpgradePlanner.Options options, Runnable ifAbsent) {
        History history = takeover.freeRelease(options.chart().change());
        if (options.installsIfAbsent() && (history.isEmpty() || history.endsIn(RevisionStatus.UNINSTALLED))) {
            ifAbsent.run();
            requireInstallable(options.chart());
            return installPlanner(options.chart(), !history.isEmpty(), history);
        }
        options.chart().requireConsistent();
        UpgradePlanner planner =
                new UpgradePlanner(cluster, records, events, options, history, orWayOut(history, history::upgradeBase));
        Optional<ChartOptions> install = planner.installInstead();
        if (install.isPresent()) {
            return installPlanner(install.get(), true, history);
        }
        planner.tellOfHiddenDefaults();
        return planner;
    }

    private Supplier<Plan> rollbackPlanner(
            RolloutOptions options, ToIntFunction<DeployedRevisions> wanted, Set<KubeObject.Key> adopted) {
        History history = takeover.freeRelease(options.change());
        RollbackPlanner planner = new RollbackPlanner(
                cluster, records, events, options, history, wanted.applyAsInt(DeployedRevisions.of(history, records)));
        Revision target = orWayOut(history, planner::target);
        return () -> planner.plan(target, adopted);
    }

    /** As in Helm, the templates of a dry run do not see the definitions that the real run would apply first. */
    private Plan dryRunPlan(ChartPlanner planner) {
        CrdPlan crds = planner.planCrds();
        if (!crds.changes().isEmpty()) {
            events.warn(
                    "this chart or one of its subcharts contains CRDs, which a dry run does not install. Rendering may fail or contain inaccuracies");
        }
        return planner.plan(planner.render(CrdPlan.NONE), crds);
    }

    /** Ends a dry run: fails where the real run is sure to, and returns the revision that it would store. */
    private Revision checked(Plan plan) {
        if (plan.options().preflight().refusesRejected()) {
            records.fitted(plan.pending());
        }
        return gate.admit(plan, Written.NOTHING).pending();
    }

    private Plan planAfterCrds(ChartPlanner planner) {
        CrdPlan crds = applyCrds(planner);
        Revision rendered = planner.render(CrdPlan.NONE);
        return afterDeletions(() -> planner.plan(rendered, crds));
    }

    /** The definitions are the first writes, so a trial finds what is sure to fail before them. */
    private CrdPlan applyCrds(ChartPlanner planner) {
        CrdPlan crds = planner.planCrds();
        planner.trial(crds).ifPresent(trial -> gate.admit(trial, Written.NOTHING));
        writer.applier()
                .ensure(
                        crds.changes(),
                        crds.method(),
                        object -> "failed to install CRD " + crds.sources().get(object.key()));
        return crds;
    }

    /** Creates the release's namespace if the plan says so. Only then can the objects in it be checked. */
    private Plan withNamespace(Plan plan) {
        if (plan.newNamespace().isEmpty()) {
            return plan;
        }
        NamespaceCreator.create(plan.newNamespace().get(), writer.applier(), plan.hookMethod());
        return gate.admit(plan, Written.NAMESPACE);
    }

    /** Whoever asks for a wait wants to know that the objects are ready, whether or not they have changed. */
    private Revision skip(Plan plan, Revision deployed) {
        ChangeOptions change = plan.options().change();
        events.began(deployed.number());
        events.skipped(deployed.number());
        events.unchanged(plan.objects().target());
        if (change.waiting().awaitsObjects() && !change.isDryRun()) {
            writer.waiter(change.waiting())
                    .untilReady(plan.objects().target(), change.waiting().awaitsJobs());
        }
        return deployed;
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
        return new RollbackOnFailure(cluster, records, uninstaller, events, runner.timeLimit());
    }
}
