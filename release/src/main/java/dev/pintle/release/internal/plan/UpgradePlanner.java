package dev.pintle.release.internal.plan;

import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.InterruptedRevision;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.history.Transition;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.storage.StoredRevision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Plans an upgrade. */
public final class UpgradePlanner implements ChartPlanner {
    private static final String WHOSE = "new release manifest";

    /**
     * What only an upgrade is told.
     *
     * @param valuesAfter turns the user's values of the base revision into those of the new one
     * @param reusesDefaults whether the old chart's defaults stay in place of the new chart's
     * @param skipsUnchanged whether an upgrade that would change nothing makes no revision
     */
    public record Options(
            ChartOptions chart,
            boolean installsIfAbsent,
            UnaryOperator<Values> valuesAfter,
            boolean reusesDefaults,
            boolean skipsUnchanged) {}

    private final ClusterReader cluster;
    private final Records records;
    private final Events events;
    private final Options options;
    private final History history;
    private final StoredRevision storedBase;
    private final Revision base;
    private final Revision last;
    private final EarlierObjects earlier;
    private final ChartOptions inherited;
    private final RevisionRenderer renderer;

    /** The base is the revision whose objects and values the upgrade starts from. */
    public UpgradePlanner(
            ClusterReader cluster,
            Records records,
            Events events,
            Options options,
            History history,
            StoredRevision base) {
        this.cluster = cluster;
        this.records = records;
        this.events = events;
        this.options = options;
        this.history = history;
        this.storedBase = base;
        this.base = options.chart().keepsIntegers()
                ? Revision.of(base)
                : Revision.of(base).withoutIntegers();
        this.last = base.equals(history.last()) ? this.base : Revision.of(history.last());
        this.earlier = EarlierObjects.of(cluster, records, history, base);
        this.inherited = options.chart().with(options.valuesAfter().apply(this.base.values()), labels(), render -> {});
        this.renderer = new RevisionRenderer(
                cluster, records.clock(), inherited.with(inherited.values(), inherited.labels(), this::markAsUpgrade));
    }

    /** The install to run instead, if a stopped run has left no object. Only then may templates and hooks take the release for new. */
    public Optional<ChartOptions> installInstead() {
        return Optional.of(inherited)
                .filter(install -> options.installsIfAbsent()
                        && InterruptedRevision.leavesNameFree(history, records)
                        && !earlier.anyIsLive(cluster, history.name()));
    }

    /** Fails first for options that exclude each other, since these objects are the first to be written. */
    @Override
    public CrdPlan planCrds() {
        updateMethod();
        CrdPlanner crds = new CrdPlanner(cluster, renderer, events);
        if (inherited.crds() != ChartOptions.Crds.UPGRADE) {
            crds.warnIfOutdated();
            return CrdPlan.NONE;
        }
        return crds.plan(new WriteMethod.ServerSide(true));
    }

    @Override
    public Optional<Plan> trial(CrdPlan crds) {
        return new CrdPlanner(cluster, renderer, events)
                .trial(crds)
                .map(trial -> plan(records.fitted(revision(trial)), crds));
    }

    /** Tells of the new chart's defaults that reusing the old ones hides. */
    public void tellOfHiddenDefaults() {
        List<String> hidden = options.reusesDefaults()
                ? HiddenDefaults.of(inherited.chart(), base.computedValues(), inherited.values())
                : List.of();
        if (!hidden.isEmpty()) {
            events.defaultsHidden(hidden);
        }
    }

    @Override
    public Revision render(CrdPlan assumed) {
        return revision(renderer.render(renderer.onCluster(assumed.apiVersions())));
    }

    @Override
    public Plan plan(Revision rendered, CrdPlan crds) {
        RolloutOptions rollout = inherited.rollout();
        return new Plan(
                rollout,
                new Transition(
                        Operation.UPGRADE,
                        history,
                        storedBase,
                        rollout.maxHistory(),
                        rollout.change().descriptionOr("Upgrade complete")),
                rendered.with(RevisionStatus.PENDING_UPGRADE, "Preparing upgrade"),
                crds,
                Optional.empty(),
                inherited.assumptions().objectsAreValid()
                        ? ObjectPlan.NONE
                        : new ObjectPlanner(cluster, rollout, earlier, "update", Set.of())
                                .plan(rendered, renderer.objectsOf(rendered, crds.bodies(), WHOSE)),
                updateMethod(),
                rollout.change().runsHooks()
                        && StoppedInstall.owesPostInstallHooks(
                                history, records, events, options.installsIfAbsent(), rendered));
    }

    private void markAsUpgrade(RenderRequest.Builder render) {
        render.upgrade(true).revision(last.number() + 1);
        if (options.reusesDefaults()) {
            render.defaults(base.computedValues());
        }
    }

    private Revision revision(Rendering rendering) {
        return renderer.revision(rendering, last.number() + 1, isServerSide())
                .withInfo("first_deployed", base.record().at("info", "first_deployed"));
    }

    private Map<String, String> labels() {
        Map<String, String> labels = new HashMap<>(last.labels());
        labels.putAll(options.chart().labels());
        labels.values().removeIf("null"::equals);
        return labels;
    }

    private WriteMethod updateMethod() {
        return inherited.rollout().updateMethod(isServerSide());
    }

    private boolean isServerSide() {
        return inherited.rollout().serverSide().orElse(last.isServerSide());
    }
}
