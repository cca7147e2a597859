package dev.pintle.release;

import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What follows a failed install. With {@code rollbackOnFailure} it deletes what that install has created, and leaves the
 * objects and the history that were there before.
 */
record InstallUndo(ReleaseContext context, Install request, History before, Extent extent)
        implements PlanRunner.Recovery {
    enum Extent {
        NOTHING,
        /** An earlier revision is still running, so the release stays, with the new revision as failed. */
        CREATED_OBJECTS,
        /** The install has adopted objects, which a delete hook could destroy. */
        UNINSTALL_WITHOUT_HOOKS,
        UNINSTALL
    }

    static InstallUndo of(ReleaseContext context, Install request, History before, ObjectPlan objects) {
        return new InstallUndo(context, request, before, extent(context, request, before, objects));
    }

    private static Extent extent(ReleaseContext context, Install request, History before, ObjectPlan objects) {
        if (!request.undoesFailure) {
            return Extent.NOTHING;
        }
        if (!objects.anyExists() && !objects.earlier().anyIsLive(context.ownership(request.name))) {
            return Extent.UNINSTALL;
        }
        return before.isEmpty() || before.endsIn(Status.UNINSTALLED)
                ? Extent.UNINSTALL_WITHOUT_HOOKS
                : Extent.CREATED_OBJECTS;
    }

    /** The stages after whose failure the runner deletes the objects, while it still holds the release. */
    Set<Operation.Stage> cleanedUpAfter() {
        return extent == Extent.CREATED_OBJECTS ? EnumSet.allOf(Operation.Stage.class) : Set.of();
    }

    @Override
    public OperationFailure after(Operation.Stage stage, OperationFailure failure, List<KubeObject> created) {
        return switch (extent) {
            case NOTHING -> failure;
            case CREATED_OBJECTS ->
                failure.during("release " + request.name + " failed, and what it created has been deleted due to"
                        + " rollback-on-failure being set. What was running before stays");
            case UNINSTALL, UNINSTALL_WITHOUT_HOOKS -> uninstall(failure, created);
        };
    }

    private OperationFailure uninstall(OperationFailure failure, List<KubeObject> created) {
        Uninstall uninstall = Uninstall.undoing(request, before.nextRevision(), created)
                .hooks(request.runsHooks && extent == Extent.UNINSTALL)
                .keepHistory(before.hasBeenDeployed());
        try {
            new Uninstaller(context, uninstall).uninstall();
        } catch (OperationFailure e) {
            return e.during("an error occurred while uninstalling the release. original install error: "
                    + failure.getMessage());
        }
        return failure.during(
                "release " + request.name + " failed, and has been uninstalled due to rollback-on-failure being set");
    }
}
