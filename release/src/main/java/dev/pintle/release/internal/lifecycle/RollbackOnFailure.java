package dev.pintle.release.internal.lifecycle;

import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.history.DeployedRevisions;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.plan.ChangeOptions;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.TimeLimit;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntConsumer;

/** Decides how a failed install or upgrade is undone, which is what {@code --rollback-on-failure}, once {@code --atomic}, asks for. */
record RollbackOnFailure(
        ClusterReader cluster, Records records, Uninstaller uninstaller, Events events, TimeLimit timeLimit) {
    private static final String DUE_TO = " due to rollback-on-failure being set";

    /** Deletes what the install has created, and leaves the objects and the history that were there before. */
    PlanRunner.Recovery ofInstall(Plan plan) {
        History before = plan.transition().history();
        String failed = "release " + before.name() + " failed, and ";
        boolean isAllNew =
                !plan.objects().anyExists() && !plan.objects().earlier().anyIsLive(cluster, before.name());
        if (!isAllNew && !before.isEmpty() && !before.endsIn(RevisionStatus.UNINSTALLED)) {
            // An earlier revision is still running, so the release stays, with the new revision as failed.
            return new PlanRunner.Recovery(
                    EnumSet.allOf(Operation.Stage.class),
                    (stage, failure, created) -> undone(
                            failure,
                            failed + "what it created has been deleted" + DUE_TO + ". What was running before stays"));
        }
        // A delete hook could destroy the objects that the install has adopted.
        ChangeOptions undoing = plan.options().change().undoing(before.nextRevision(), isAllNew);
        return new PlanRunner.Recovery(Set.of(), (stage, failure, created) -> {
            timeLimit.renew();
            try {
                events.undoing(OptionalInt.empty());
                uninstaller.uninstall(new Uninstaller.Options(
                        undoing,
                        Remover.BACKGROUND,
                        before.hasBeenDeployed(),
                        false,
                        Optional.of(KubeObject.keysOf(created))));
            } catch (OperationFailure e) {
                return e.during("an error occurred while uninstalling the release. original install error: "
                        + failure.getMessage());
            }
            return undone(failure, failed + "has been uninstalled" + DUE_TO);
        });
    }

    /** Rolls back to the last revision that was deployed. */
    PlanRunner.Undo ofUpgrade(String name, IntConsumer rollBackTo) {
        return (stage, failure, created) -> {
            timeLimit.renew();
            try {
                Optional<StoredRevision> target =
                        DeployedRevisions.of(records.history(name), records).lastGood();
                if (target.isEmpty()) {
                    return failure.during(
                            "unable to find a previously successful release when attempting to rollback. original upgrade error");
                }
                events.undoing(OptionalInt.of(target.get().revision()));
                rollBackTo.accept(target.get().revision());
            } catch (OperationFailure e) {
                return e.during("an error occurred while rolling back the release. original upgrade error: "
                        + failure.getMessage());
            }
            return undone(failure, "release " + name + " failed, and has been rolled back" + DUE_TO);
        };
    }

    private OperationFailure undone(OperationFailure failure, String words) {
        events.undone();
        return failure.during(words);
    }
}
