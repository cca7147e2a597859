package dev.pintle.release.internal.plan;

import dev.pintle.chart.Rendering;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.InterruptedRevision;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.history.Transition;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Set;

/** Plans an install. */
public final class InstallPlanner {
    private static final String WHOSE = "release manifest";

    private final ClusterReader cluster;
    private final Records records;
    private final Events events;
    private final ChartOptions options;
    private final History history;
    private final RevisionRenderer renderer;

    public InstallPlanner(
            ClusterReader cluster, Records records, Events events, ChartOptions options, History history) {
        this.cluster = cluster;
        this.records = records;
        this.events = events;
        this.options = options;
        this.history = history;
        this.renderer = new RevisionRenderer(cluster, records.clock(), options);
    }

    /** Fails if a release has the name, unless it may be replaced or its install or uninstall was stopped. */
    public void requireFreeName(boolean replaces) {
        boolean resumes = !history.isEmpty() && InterruptedRevision.leavesNameFree(history, records);
        history.requireFreeName(replaces || resumes);
        // An install would give what is still running new values, and run the install hooks over it.
        if (resumes
                && !replaces
                && InterruptedRevision.wasUninstall(Revision.of(history.last()))
                && earlier().anyIsLive(cluster, history.name())) {
            throw new ReleaseFailure(
                    ReleaseFailure.Kind.NAME_IN_USE,
                    History.NAME_IN_USE
                            + ": an uninstall was stopped, and has left objects. Upgrade the release, or uninstall it again");
        }
    }

    public CrdPlanner.CrdPlan planCrds() {
        return options.isClientOnly()
                ? CrdPlanner.CrdPlan.NONE
                : new CrdPlanner(cluster, renderer, events)
                        .plan(creationMethod(), (trial, crds) -> requireOwnable(records.fitted(revision(trial)), crds));
    }

    /** Renders the new revision, which has to wait until the chart's CRDs are there. */
    public Revision render() {
        return revision(renderer.render(options.isClientOnly() ? renderer.offline() : renderer.onCluster(Set.of())));
    }

    public Plan plan(Revision rendered) {
        ObjectPlan objects = options.isClientOnly() || options.assumptions().objectsAreValid()
                ? ObjectPlan.NONE
                : objectPlanner().plan(rendered, renderer.objectsOf(rendered, List.of(), WHOSE));
        return new Plan(
                options.rollout(),
                new Transition(
                        Operation.INSTALL, history, null, 0, options.change().descriptionOr("Install complete")),
                rendered.with(RevisionStatus.PENDING_INSTALL, "Initial install underway"),
                objects,
                objects.anyExists() ? options.rollout().updateMethod(isServerSide()) : creationMethod(),
                false);
    }

    /** What {@code template} shows when it may ask the cluster. As an upgrade, it does not mind whose the live objects are. */
    public Rendering preview(boolean asUpgrade) {
        Rendering rendering = renderer.render(renderer.onCluster(Set.of()).upgrade(asUpgrade));
        List<KubeObject> objects = renderer.objectsOf(revision(rendering), List.of(), WHOSE);
        objectPlanner().requireOwnable(asUpgrade ? List.of() : objects);
        return rendering;
    }

    public WriteMethod creationMethod() {
        return options.rollout().creationMethod(isServerSide());
    }

    private void requireOwnable(Revision trial, List<JsonValue> crds) {
        objectPlanner().requireOwnable(renderer.objectsOf(trial, crds, WHOSE));
    }

    private ObjectPlanner objectPlanner() {
        return new ObjectPlanner(cluster, options.rollout(), earlier(), "install", Set.of());
    }

    private EarlierObjects earlier() {
        return EarlierObjects.of(cluster, records, history, null);
    }

    private Revision revision(Rendering rendering) {
        return renderer.revision(rendering, history.nextRevision(), isServerSide());
    }

    private boolean isServerSide() {
        return options.rollout().serverSide().orElse(true);
    }
}
