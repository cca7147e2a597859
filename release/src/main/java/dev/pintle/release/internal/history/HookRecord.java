package dev.pintle.release.internal.history;

import dev.pintle.chart.HookEvent;
import dev.pintle.chart.Manifest;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestHead;
import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.JsonValue;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A hook as the release record has it: its manifest, its events and policies, and how its last run went. */
public record HookRecord(JsonValue record) {
    public static final String BEFORE_CREATION = "before-hook-creation";
    public static final String ON_SUCCESS = "hook-succeeded";
    public static final String ON_FAILURE = "hook-failed";

    /** The order in which the hooks of one event run. Ties keep the order of installation. */
    public static final Comparator<HookRecord> RUN_ORDER =
            Comparator.comparingLong(HookRecord::weight).thenComparing(HookRecord::name, GoMaps.KEY_ORDER);

    private static final String DELETE_POLICY = "helm.sh/hook-delete-policy";

    public static HookRecord of(Manifest document) {
        Map<String, String> annotations = ManifestHead.of(document.text()).annotations();
        String weight = annotations.getOrDefault("helm.sh/hook-weight", "");
        return new HookRecord(JsonValue.EMPTY
                .with("name", document.name())
                .with("kind", document.kind())
                .with("path", document.source())
                .with("manifest", document.text())
                .with(
                        "events",
                        document.hookEvents().stream().map(HookEvent::toString).toList())
                .with("weight", weight.matches("[-+]?\\d{1,18}") ? Long.parseLong(weight) : 0)
                .with("delete_policies", words(annotations.get(DELETE_POLICY)))
                .with("output_log_policies", words(annotations.get("helm.sh/hook-output-log-policy"))));
    }

    private static List<String> words(@Nullable String list) {
        return list == null
                ? List.of()
                : Arrays.stream(list.toLowerCase(Locale.ROOT).split(",", -1))
                        .map(String::strip)
                        .toList();
    }

    public String name() {
        return record.text("name");
    }

    public String kind() {
        return record.text("kind");
    }

    /** The template that the hook came from. */
    public String source() {
        return record.text("path");
    }

    public String manifest() {
        return record.text("manifest");
    }

    public List<HookEvent> events() {
        return texts("events").stream()
                .flatMap(event -> HookEvent.of(event).stream())
                .toList();
    }

    public boolean isOnlyTest() {
        return events().equals(List.of(HookEvent.TEST));
    }

    public boolean hasStarted() {
        return !record.text("last_run", "phase").isEmpty();
    }

    public boolean isRunning() {
        return record.text("last_run", "phase").equals("Running");
    }

    public boolean hasSucceeded() {
        return record.text("last_run", "phase").equals("Succeeded");
    }

    @Override
    public String toString() {
        return kind() + "/" + name() + " from " + source();
    }

    long weight() {
        return record.at("weight").numberOr(0);
    }

    public boolean hasPolicy(String policy) {
        return deletePolicies().contains(policy);
    }

    /**
     * Whether the policy applies to this object of the hook. Data goes only if the chart spells the policy out, which the
     * record cannot tell, since it gains the default. As in Helm, a definition never goes.
     */
    public boolean deletes(KubeObject object, String policy) {
        if (!object.type().holdsData()) {
            return hasPolicy(policy);
        }
        return !object.type().isDefinition()
                && words(ManifestHead.of(manifest()).annotations().get(DELETE_POLICY))
                        .contains(policy);
    }

    /** Whether the hook asks for its logs to be shown after {@link #ON_SUCCESS} or {@link #ON_FAILURE}. */
    public boolean isLogged(String when) {
        return texts("output_log_policies").contains(when);
    }

    /** The hook as running. As in Helm, the default delete policy enters the record with the first run. */
    public HookRecord started(String time) {
        return new HookRecord(record.with("delete_policies", deletePolicies())
                .with("last_run", Map.of("started_at", time, "phase", "Running")));
    }

    public HookRecord ended(String time, boolean succeeded) {
        return new HookRecord(record.with(
                "last_run",
                record.at("last_run").with("completed_at", time).with("phase", succeeded ? "Succeeded" : "Failed")));
    }

    private List<String> deletePolicies() {
        List<String> policies = texts("delete_policies");
        return policies.isEmpty() ? List.of(BEFORE_CREATION) : policies;
    }

    private List<String> texts(String field) {
        return record.items(field).stream().map(JsonValue::text).toList();
    }
}
