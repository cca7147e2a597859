package dev.pintle.cli.command.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.HookEvent;
import dev.pintle.chart.Location;
import dev.pintle.cli.output.Colours;
import dev.pintle.release.KeepReason;
import dev.pintle.release.ObjectId;
import dev.pintle.release.ReleasePlan;
import dev.pintle.release.ReleasePlan.Change;
import dev.pintle.release.ReleasePlan.Create;
import dev.pintle.release.ReleasePlan.Delete;
import dev.pintle.release.ReleasePlan.FieldChange;
import dev.pintle.release.ReleasePlan.Keep;
import dev.pintle.release.ReleasePlan.Problem;
import dev.pintle.release.ReleasePlan.Reject;
import dev.pintle.release.ReleasePlan.RevisionId;
import dev.pintle.release.ReleasePlan.RunHook;
import dev.pintle.release.ReleasePlan.Step;
import dev.pintle.release.ReleasePlan.Unchanged;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PlanTextTest {
    private static final Problem IMMUTABLE = new Problem(
            Problem.Kind.IMMUTABLE,
            "spec.serviceName",
            "spec.serviceName cannot change",
            Optional.of(new Location("shop/templates/db.yaml", 31, 5)),
            Optional.of(new Location("prod.yaml", 4, 1)));

    @Test
    void hasALineForEachStepAndCountsTheUnchanged() {
        ReleasePlan plan = plan(
                new RunHook(id("Job", "migrate"), HookEvent.PRE_UPGRADE),
                new Change(
                        id("Deployment", "web"),
                        List.of(field("spec.replicas", "1", 2), field("spec.image", null, "shop:1.5.0")),
                        true,
                        Optional.empty()),
                new Create(id("ConfigMap", "flags"), Optional.of("the user may not")),
                new Delete(id("Service", "legacy"), false, Optional.empty()),
                new Keep(id("PersistentVolumeClaim", "data"), KeepReason.HOLDS_DATA),
                new Reject(id("StatefulSet", "db"), List.of(), List.of(IMMUTABLE), Set.of()),
                new Unchanged(id("Secret", "login"), Optional.empty()));

        assertThat(new PlanText(plan).table(new Colours(false))).isEqualTo("""
                shop: revision 7 → 8, shop 1.4.2 → 1.5.0

                  run     Job/migrate            pre-upgrade hook
                  change  Deployment/web         restarts its pods
                            spec.replicas: "1" → 2
                            spec.image: (none) → shop:1.5.0
                  create  ConfigMap/flags
                  delete  Service/legacy
                  keep    PersistentVolumeClaim/data   dropped from the chart, but holds data
                  reject  StatefulSet/db         spec.serviceName cannot change (templates/db.yaml:31, from prod.yaml:4)

                1 to create, 1 to change, 1 to delete, 1 rejected, 1 unchanged
                Not checked: ConfigMap/flags: the user may not
                """);
    }

    @Test
    void aValueStaysTextInAComment() {
        String markdown = new PlanText(plan(new Reject(
                        id("Role", "[x](y)"), List.of(field("a", "x", "````\n# Title")), List.of(), Set.of())))
                .markdown();

        assertThat(markdown)
                .contains("reject Role/\\[x\\](y).", "\n`````diff\n")
                .endsWith("\n`````\n")
                .doesNotContain("\n# Title");
    }

    @Test
    void aLongPlanStillFitsInAComment() {
        Step[] steps = IntStream.range(0, 5_000)
                .mapToObj(i -> new Create(id("ConfigMap", "map-" + i), Optional.empty()))
                .toArray(Step[]::new);

        assertThat(new PlanText(plan(steps)).markdown())
                .hasSizeLessThan(65_536)
                .contains("5000 to create")
                .endsWith("more lines do not fit in a comment.\n");
    }

    private static FieldChange field(String path, @Nullable Object before, Object after) {
        return new FieldChange(path, before, after, List.of());
    }

    private static ObjectId id(String kind, String name) {
        return new ObjectId("v1", kind, "retail", name);
    }

    private static ReleasePlan plan(Step... steps) {
        return new ReleasePlan(
                "shop",
                "retail",
                Optional.of(new RevisionId(7, "shop", "1.4.2")),
                new RevisionId(8, "shop", "1.5.0"),
                List.of(steps));
    }
}
