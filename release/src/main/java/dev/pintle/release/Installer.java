package dev.pintle.release;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.Rendering;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plans and runs an install. */
record Installer(ReleaseContext context, Install request) {
    private static final String WHOSE = "release manifest";

    Release install() {
        request.requireConsistent();
        History history = freeHistory();
        RevisionRenderer renderer = new RevisionRenderer(context, request);
        if (request.dryRun == DryRun.CLIENT) {
            return dryRun(
                    draft(request.chart.render(renderer.offline(request.values).build()), history));
        }
        ObjectPlanner planner = planner(history);
        if (request.installsCrds || request.upgradesCrds) {
            new CrdInstaller(context, request, request.values).apply(creation(), render -> render, (trial, crds) -> {
                Release draft = RecordSize.fitted(draft(trial, history), context);
                planner.requireOwnable(renderer.owned(draft, crds, WHOSE), "install");
            });
        }
        Release draft = draft(
                request.chart.render(
                        renderer.onCluster(request.values, Set.of()).build()),
                history);
        List<KubeObject> target = renderer.owned(draft, List.of(), WHOSE);
        if (request.isDryRun()) {
            planner.requireOwnable(target, "install");
            return dryRun(draft);
        }
        ObjectPlan objects = planner.plan(draft, target, "install");
        InstallUndo undo = InstallUndo.of(context, request, history, objects);
        Plan plan = new Plan(
                request,
                new Transition(Operation.INSTALL, history, null, 0, request.descriptionOr("Install complete")),
                RecordSize.fitted(draft, context).with(Status.PENDING_INSTALL, "Initial install underway"),
                objects,
                objects.anyExists() ? request.updateMethod(applyMethod()) : creation(),
                false,
                undo.cleanedUpAfter());
        if (request.createsNamespace) {
            createNamespace();
        }
        return PlanRunner.run(context, plan, undo);
    }

    /** What {@code template} shows when it may ask the cluster. */
    Rendering render(boolean asUpgrade) {
        RevisionRenderer renderer = new RevisionRenderer(context, request);
        Rendering rendering = request.chart.render(
                renderer.onCluster(request.values, Set.of()).upgrade(asUpgrade).build());
        History none = new History(request.name, List.of());
        List<KubeObject> objects = renderer.owned(draft(rendering, none), List.of(), WHOSE);
        planner(none).requireOwnable(asUpgrade ? List.of() : objects, "install");
        return rendering;
    }

    private ObjectPlanner planner(History history) {
        return new ObjectPlanner(context, request, EarlierObjects.of(context, history, null));
    }

    /** As in Helm, a dry run does not mind a name that is in use. */
    private History freeHistory() {
        ReleaseNames.problemWith(request.name).ifPresent(problem -> {
            throw new OperationFailure("release name check failed: " + problem);
        });
        Takeover takeover = new Takeover(context, request.name);
        History history = request.isDryRun() ? new History(request.name, List.of()) : takeover.freeRelease(request);
        boolean resumes = !history.isEmpty() && InterruptedRevision.leavesNameFree(history, context.records());
        try {
            return takeover.advising(history, () -> {
                history.requireFreeName(request.replaces || resumes);
                if (resumes && !request.replaces) {
                    requireNoHalfUninstall(history);
                }
                return history;
            });
        } catch (OperationFailure e) {
            throw e.during("release name check failed");
        }
    }

    /** An install would give what is still running new values, and run the install hooks over it. */
    private void requireNoHalfUninstall(History history) {
        if (InterruptedRevision.wasUninstall(Release.of(history.last()))
                && EarlierObjects.of(context, history, null).anyIsLive(context.ownership(request.name))) {
            throw new ReasonedFailure(
                    ReleaseException.Reason.NAME_IN_USE,
                    History.NAME_IN_USE
                            + ": an uninstall was stopped, and has left objects. Upgrade the release, or uninstall it again");
        }
    }

    private Release draft(Rendering rendering, History history) {
        return new RevisionRenderer(context, request)
                .draft(rendering, request.values, history.nextRevision(), request.labels, applyMethod());
    }

    private static Release dryRun(Release draft) {
        return draft.with(Status.PENDING_INSTALL, "Dry run complete");
    }

    private ApplyMethod applyMethod() {
        return requireNonNullElse(request.applyMethod, ApplyMethod.SERVER_SIDE);
    }

    private Method creation() {
        return applyMethod() == ApplyMethod.SERVER_SIDE
                ? new Method.ServerSide(request.forcesConflicts)
                : new Method.ClientSide();
    }

    /** Applying a namespace that exists would strip the labels that another release has given it. */
    private void createNamespace() {
        String name = context.namespace();
        KubeObject namespace = new KubeObject(
                ResourceType.NAMESPACE,
                JsonValue.EMPTY
                        .with("apiVersion", "v1")
                        .with("kind", "Namespace")
                        .with("metadata", Map.of("name", name, "labels", Map.of("name", name)))
                        .with("spec", Map.of())
                        .with("status", Map.of()));
        JsonValue live = context.api().findUnlessForbidden(namespace.target());
        boolean isUnknown = live.equals(ApiClient.UNREADABLE);
        try {
            if (!live.isPresent() || isUnknown) {
                context.applier()
                        .ensure(
                                List.of(namespace),
                                isUnknown ? new Method.ClientSide() : creation(),
                                object -> "cannot create the namespace " + name);
            }
        } catch (OperationFailure e) {
            // With rights only inside the namespace, storing the record is the way to find out whether it exists.
            if (!(isUnknown
                    && e.getCause() instanceof ApiFailure refusal
                    && refusal.status() == ApiFailure.FORBIDDEN)) {
                throw e;
            }
        }
    }
}
