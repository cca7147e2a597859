package dev.pintle.release;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.Rendering;
import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plans and runs an install. */
record Installer(Session session, Install request) {
    private static final String WHOSE = "release manifest";

    Release install() {
        request.requireConsistent();
        History history = freeHistory();
        Drafter drafter = new Drafter(session, request);
        if (request.dryRun == DryRun.CLIENT) {
            return dryRun(
                    draft(request.chart.render(drafter.offline(request.values).build()), history));
        } else if (request.installsCrds) {
            new CrdInstaller(session, request, request.values).apply(creation(), render -> render, (trial, crds) -> {
                Release draft = RecordSize.fitted(draft(trial, history), session);
                drafter.adoptable(drafter.owned(draft, crds, WHOSE), "install");
            });
        }
        Release draft = draft(
                request.chart.render(drafter.onCluster(request.values, Set.of()).build()), history);
        List<KubeObject> target = drafter.owned(draft, List.of(), WHOSE);
        List<KubeObject> adopted = drafter.adoptable(target, "install");
        if (request.isDryRun()) {
            return dryRun(draft);
        }
        Plan plan = new Plan(
                request,
                new Transition(Operation.INSTALL, history, null, 0, request.descriptionOr("Install complete")),
                RecordSize.fitted(draft, session).with(Status.PENDING_INSTALL, "Initial install underway"),
                adopted,
                target,
                adopted.isEmpty() ? creation() : request.updateMethod(applyMethod(), true, request.takesOwnership),
                Set.of());
        if (request.createsNamespace) {
            createNamespace();
        }
        return Runner.run(
                session, plan, (stage, failure) -> request.undoesFailure ? undo(draft.revision(), failure) : failure);
    }

    /** What {@code template} shows when it may ask the cluster. */
    Rendering render(boolean asUpgrade) {
        Drafter drafter = new Drafter(session, request);
        Rendering rendering = request.chart.render(
                drafter.onCluster(request.values, Set.of()).upgrade(asUpgrade).build());
        List<KubeObject> objects =
                drafter.owned(draft(rendering, new History(request.name, List.of())), List.of(), WHOSE);
        drafter.adoptable(asUpgrade ? List.of() : objects, "install");
        return rendering;
    }

    /** As in Helm, a dry run does not mind a name that is in use. */
    private History freeHistory() {
        ReleaseNames.problemWith(request.name).ifPresent(problem -> {
            throw new OperationFailure("release name check failed: " + problem);
        });
        Custody custody = new Custody(session, request.name);
        History history = request.isDryRun() ? new History(request.name, List.of()) : custody.freed(request);
        boolean resumes = !history.isEmpty() && Abandonment.leavesNameFree(history, session.records());
        try {
            return custody.advising(history, () -> {
                history.requireFreeName(request.replaces || resumes);
                return history;
            });
        } catch (OperationFailure e) {
            throw e.during("release name check failed");
        }
    }

    private Release draft(Rendering rendering, History history) {
        return new Drafter(session, request)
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
                ? new Method.ServerSide(request.forcesConflicts, false)
                : new Method.ClientSide(false);
    }

    private void createNamespace() {
        String name = session.namespace();
        KubeObject namespace = new KubeObject(
                ResourceType.NAMESPACE,
                Tree.EMPTY
                        .with("apiVersion", "v1")
                        .with("kind", "Namespace")
                        .with("metadata", Map.of("name", name, "labels", Map.of("name", name)))
                        .with("spec", Map.of())
                        .with("status", Map.of()));
        session.applier().ensure(List.of(namespace), creation(), object -> "cannot create the namespace " + name);
    }

    private OperationFailure undo(int revision, OperationFailure failure) {
        try {
            new Uninstaller(session, Uninstall.undoing(request, revision)).uninstall();
        } catch (OperationFailure e) {
            return e.during("an error occurred while uninstalling the release. original install error: "
                    + failure.getMessage());
        }
        return failure.during(
                "release " + request.name + " failed, and has been uninstalled due to rollback-on-failure being set");
    }
}
