package dev.pintle.release.internal.plan;

import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.StoredIntegers;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds out whether an upgrade would record just what is deployed already. */
public final class RepeatedRevision {
    private RepeatedRevision() {}

    /** The last revision, if the options ask to skip a repeat, and it is deployed with the chart, values, manifest and labels of the plan. */
    public static Optional<Revision> of(Plan plan, UpgradePlanner.Options options) {
        History history = plan.transition().history();
        if (!options.skipsUnchanged() || !history.endsIn(RevisionStatus.DEPLOYED) || plan.owesPostInstallHooks()) {
            return Optional.empty();
        }
        Function<HookRecord, String> identity =
                hasUnrecordedParts(options.chart()) ? HookRecord::manifest : HookRecord::source;
        return Optional.of(Revision.of(history.last()))
                .filter(deployed -> agree(deployed, plan.pending()))
                .filter(deployed -> hooksOf(deployed, identity).equals(hooksOf(plan.pending(), identity)));
    }

    /**
     * A record holds neither subcharts nor a post-renderer, so a change to one may show only in a hook. Without them, hooks
     * differ only by chance, the time or the revision's number, which is no reason to run them.
     */
    private static boolean hasUnrecordedParts(ChartOptions options) {
        RenderRequest.Builder render = RenderRequest.builder();
        options.rendering().accept(render);
        return RenderAccess.hasPostRenderer(render.build())
                || !options.chart().configure(options.values()).subcharts().isEmpty();
    }

    private static boolean agree(Revision deployed, Revision next) {
        return deployed.manifest().equals(next.manifest())
                && deployed.labels().equals(next.labels())
                && deployed.isServerSide() == next.isServerSide()
                && JsonValues.same(
                        valuesOf(deployed, next), new JsonValue(next.record().fields("config")))
                && JsonValues.same(chartOf(deployed), chartOf(next));
    }

    /** The deployed values, with their integers if the next revision keeps its own: a float cannot hold every one. */
    private static JsonValue valuesOf(Revision deployed, Revision next) {
        Revision read = next.record().at(RecordFormat.INTEGERS).isPresent() ? deployed : deployed.withoutIntegers();
        return new JsonValue(StoredIntegers.valuesOf(read.record()).fields());
    }

    /** Without the times of its files, which each checkout and download gives anew. */
    private static JsonValue chartOf(Revision revision) {
        JsonValue chart = revision.record()
                .at("chart")
                .without("modtime")
                .without("schemamodtime")
                .withoutAt("lock", "generated");
        for (String group : List.of("templates", "files")) {
            Map<String, String> contents = new HashMap<>();
            chart.items(group).forEach(file -> contents.put(file.text("name"), file.text("data")));
            chart = chart.with(group, contents);
        }
        return chart;
    }

    private static List<String> hooksOf(Revision revision, Function<HookRecord, String> identity) {
        return revision.hooks().stream()
                .filter(hook -> !hook.isOnlyTest())
                .map(identity)
                .toList();
    }
}
