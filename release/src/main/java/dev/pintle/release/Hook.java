package dev.pintle.release;

import dev.pintle.chart.Manifest;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestHead;
import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.JsonValue;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A hook of one revision, and how its last run went. Immutable. */
public final class Hook {
    static final String BEFORE_CREATION = "before-hook-creation";
    static final String ON_SUCCESS = "hook-succeeded";
    static final String ON_FAILURE = "hook-failed";

    /** The order in which the hooks of one event run. Ties keep the order of installation. */
    static final Comparator<Hook> RUN_ORDER =
            Comparator.comparingLong(Hook::weight).thenComparing(Hook::name, GoMaps.KEY_ORDER);

    private static final String DELETE_POLICY = "helm.sh/hook-delete-policy";

    private final JsonValue record;

    Hook(JsonValue record) {
        this.record = record;
    }

    static Hook of(Manifest document) {
        Map<String, String> annotations = ManifestHead.of(document.text()).annotations();
        String weight = annotations.getOrDefault("helm.sh/hook-weight", "");
        return new Hook(JsonValue.EMPTY
                .with("name", document.name())
                .with("kind", document.kind())
                .with("path", document.source())
                .with("manifest", document.text())
                .with("events", document.hookEvents())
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

    /** The template that it came from. */
    public String source() {
        return record.text("path");
    }

    public String manifest() {
        return record.text("manifest");
    }

    /** Such as {@code pre-install} or {@code test}. */
    public List<String> events() {
        return texts("events");
    }

    public Optional<OffsetDateTime> startedAt() {
        return Timestamps.read(record.at("last_run", "started_at"));
    }

    public Optional<OffsetDateTime> completedAt() {
        return Timestamps.read(record.at("last_run", "completed_at"));
    }

    /** {@code Running}, {@code Succeeded}, {@code Failed} or {@code Unknown}; empty if it has not run. */
    public String phase() {
        return record.text("last_run", "phase");
    }

    @Override
    public String toString() {
        return kind() + "/" + name() + " from " + source();
    }

    JsonValue record() {
        return record;
    }

    long weight() {
        return record.at("weight").numberOr(0);
    }

    boolean hasSucceeded() {
        return phase().equals("Succeeded");
    }

    boolean hasPolicy(String policy) {
        return deletePolicies().contains(policy);
    }

    /**
     * Whether the policy applies to this object of the hook. Data goes only if the chart spells the policy out, which the
     * record cannot tell, since it gains the default. As in Helm, a definition never goes.
     */
    boolean deletes(KubeObject object, String policy) {
        if (!object.type().holdsData()) {
            return hasPolicy(policy);
        }
        return !object.type().isDefinition()
                && words(ManifestHead.of(manifest()).annotations().get(DELETE_POLICY))
                        .contains(policy);
    }

    boolean isLogged(String when) {
        return texts("output_log_policies").contains(when);
    }

    /** Helm writes the default policy into the record when the hook first runs. */
    Hook started(String time) {
        return new Hook(record.with("delete_policies", deletePolicies())
                .with("last_run", Map.of("started_at", time, "phase", "Running")));
    }

    Hook ended(String time, boolean succeeded) {
        return new Hook(record.with(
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
