package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds out whether an upgrade would record just what is deployed already. */
public final class RepeatedRevision {
    private RepeatedRevision() {}

    /** The last revision, if it is deployed and has the chart, values, manifest, labels and apply method of the plan. */
    public static Optional<Revision> of(Plan plan) {
        History history = plan.transition().history();
        return plan.operation() == Operation.UPGRADE
                        && history.endsIn(RevisionStatus.DEPLOYED)
                        && !plan.owesPostInstallHooks()
                ? Optional.of(Revision.of(history.last())).filter(deployed -> agree(deployed, plan.pending()))
                : Optional.empty();
    }

    private static boolean agree(Revision deployed, Revision next) {
        return deployed.manifest().equals(next.manifest())
                && deployed.labels().equals(next.labels())
                && deployed.isServerSide() == next.isServerSide()
                && JsonValues.same(
                        new JsonValue(deployed.record().fields("config")),
                        new JsonValue(next.record().fields("config")))
                && JsonValues.same(chartOf(deployed), chartOf(next))
                && hooksOfSubcharts(deployed).equals(hooksOfSubcharts(next));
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

    /** A record holds no subchart, so only their hooks can show a change that is not in the manifest. */
    private static List<String> hooksOfSubcharts(Revision revision) {
        return revision.hooks().stream()
                .filter(hook -> hook.source().contains("/charts/") && !hook.isOnlyTest())
                .map(HookRecord::manifest)
                .toList();
    }
}
