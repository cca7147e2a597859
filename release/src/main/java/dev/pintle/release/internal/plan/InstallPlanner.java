package dev.pintle.release.internal.plan;

import dev.pintle.chart.Rendering;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.ObjectChange;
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
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans an install. */
public final class InstallPlanner implements ChartPlanner {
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

    public ChartOptions options() {
        return options;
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

    @Override
    public CrdPlan planCrds() {
        return options.isClientOnly() ? CrdPlan.NONE : new CrdPlanner(cluster, renderer, events).plan(creationMethod());
    }

    @Override
    public Optional<Plan> trial(CrdPlan crds) {
        return new CrdPlanner(cluster, renderer, events)
                .trial(crds)
                .map(trial -> plan(records.fitted(revision(trial)), crds));
    }

    @Override
    public Revision render(CrdPlan assumed) {
        return revision(renderer.render(
                options.isClientOnly() ? renderer.offline() : renderer.onCluster(assumed.apiVersions())));
    }

    @Override
    public Plan plan(Revision rendered, CrdPlan crds) {
        boolean isBlind = options.isClientOnly() || options.assumptions().objectsAreValid();
        ObjectPlan objects = isBlind
                ? ObjectPlan.NONE
                : objectPlanner().plan(rendered, renderer.objectsOf(rendered, crds.bodies(), WHOSE));

        return new Plan(
                options.rollout(),
                new Transition(
                        Operation.INSTALL, history, null, 0, options.change().descriptionOr("Install complete")),
                rendered.with(RevisionStatus.PENDING_INSTALL, "Initial install underway"),
                crds,
                options.createsNamespace() && !isBlind ? newNamespace() : Optional.empty(),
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

    private WriteMethod creationMethod() {
        return options.rollout().creationMethod(isServerSide());
    }

    /** A namespace that exists is left alone: applying it would strip the labels that another release has given it. */
    private Optional<ObjectChange> newNamespace() {
        String name = cluster.namespace();
        KubeObject namespace = new KubeObject(
                ResourceType.NAMESPACE,
                JsonValue.EMPTY
                        .with("apiVersion", "v1")
                        .with("kind", "Namespace")
                        .with("metadata", Map.of("name", name, "labels", Map.of("name", name)))
                        .with("spec", Map.of())
                        .with("status", Map.of()));
        return Optional.of(ObjectChange.creating(namespace).withLive(cluster.live(namespace)))
                .filter(change -> !change.existed() || change.live().equals(ApiClient.UNREADABLE));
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
