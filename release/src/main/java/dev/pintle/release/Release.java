package dev.pintle.release;

import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.chart.internal.compose.ValuesCoalescer;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.JsonValue;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One revision of a release. Immutable and thread-safe. */
public final class Release {
    private static final Pattern ROLLBACK = Pattern.compile("Rollback to (\\d{1,9})");

    private final JsonValue record;
    private final Map<String, String> labels;

    /** Only a revision that was just rendered still knows its subcharts. */
    private final @Nullable Rendering rendering;

    Release(JsonValue record, Map<String, String> labels, @Nullable Rendering rendering) {
        this.record = record;
        this.labels = Collections.unmodifiableMap(new TreeMap<>(labels));
        this.rendering = rendering;
    }

    static Release of(StoredRevision stored) {
        return new Release(stored.decode(), stored.labels(), null);
    }

    public String name() {
        return record.text("name");
    }

    public String namespace() {
        return record.text("namespace");
    }

    public int revision() {
        return (int) record.at("version").numberOr(0);
    }

    public Status status() {
        return Status.of(record.text("info", "status"));
    }

    public String description() {
        return record.text("info", "description");
    }

    /** With the offset of whoever deployed it. */
    public Optional<OffsetDateTime> firstDeployed() {
        return Timestamps.read(record.at("info", "first_deployed"));
    }

    public Optional<OffsetDateTime> lastDeployed() {
        return Timestamps.read(record.at("info", "last_deployed"));
    }

    /** The revision that this one is a copy of, if a rollback made it. */
    public OptionalInt rollbackRevision() {
        Matcher described = ROLLBACK.matcher(description());
        int stored = (int) record.at("info", "rollback_revision").numberOr(0);
        int revision = stored == 0 && described.matches() ? Integer.parseInt(described.group(1)) : stored;
        return revision == 0 ? OptionalInt.empty() : OptionalInt.of(revision);
    }

    public String chartName() {
        return record.text("chart", "metadata", "name");
    }

    public String chartVersion() {
        return record.text("chart", "metadata", "version");
    }

    public String appVersion() {
        return record.text("chart", "metadata", "appVersion");
    }

    /** The fields of Chart.yaml that are not empty, with the enabled dependencies only. */
    public Map<String, @Nullable Object> chartMetadata() {
        return record.fields("chart", "metadata");
    }

    /** What the user gave. */
    public Values values() {
        return valuesOf(record.at("config"));
    }

    /** Those over the chart's defaults. */
    public Values computedValues() {
        if (rendering != null) {
            return rendering.computedValues();
        }
        Map<String, @Nullable Object> defaults =
                GoMaps.withFloats(record.at("chart", "values")).fields();
        return valuesOf(new JsonValue(Budget.run(() -> JavaValues.toMap(new ValuesCoalescer(Warnings.IGNORED)
                .resolve(JavaValues.toDict(defaults), JavaValues.toDict(record.fields("config")))))));
    }

    /** The YAML of the objects that are not hooks. */
    public String manifest() {
        return record.text("manifest");
    }

    public List<Hook> hooks() {
        return record.items("hooks").stream().map(Hook::new).toList();
    }

    public String notes() {
        return record.text("info", "notes");
    }

    /** Empty for a revision that Helm 3 made, which was applied client-side. */
    public Optional<ApplyMethod> applyMethod() {
        return Arrays.stream(ApplyMethod.values())
                .filter(method -> method.stored.equals(record.text("apply_method")))
                .findFirst();
    }

    /** The user's labels, sorted. */
    public Map<String, String> labels() {
        Map<String, String> own = new TreeMap<>(labels);
        StoredRevision.SYSTEM_LABELS.forEach(own::remove);
        return Collections.unmodifiableMap(own);
    }

    /** Those and, if this revision was read from storage, Helm's own, such as {@code owner}. */
    public Map<String, String> storageLabels() {
        return labels;
    }

    /** The whole record, with Helm's fields in Helm's order. It may hold secrets. */
    public Map<String, @Nullable Object> toMap() {
        return RecordFormat.normalise(record).fields();
    }

    @Override
    public String toString() {
        return namespace() + "/" + name() + " revision " + revision() + " (" + status() + ")";
    }

    JsonValue record() {
        return record;
    }

    Release with(String field, @Nullable Object value) {
        return new Release(record.with(field, value), labels, rendering);
    }

    Release withInfo(String field, @Nullable Object value) {
        return with("info", record.at("info").with(field, value));
    }

    Release with(Status status) {
        return withInfo("status", status.toString());
    }

    Release with(Status status, String description) {
        return with(status).withInfo("description", description);
    }

    Release withHooks(List<Hook> hooks) {
        return with("hooks", hooks.stream().map(hook -> hook.record().fields()).toList());
    }

    private Values valuesOf(JsonValue tree) {
        return Values.builder()
                .map("the values of revision " + revision(), GoMaps.sorted(tree).fields())
                .build();
    }
}
