package dev.pintle.release.internal.history;

import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.chart.internal.compose.ValuesCoalescer;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.StoredIntegers;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.JsonValue;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One revision of a release, decoded or just rendered.
 *
 * @param record in Helm's format, which may hold secrets
 * @param storageLabels the user's labels and, if the revision was read from storage, Helm's own
 * @param rendering null unless this operation has rendered the revision. Only it knows the subcharts
 */
public record Revision(
        JsonValue record,
        Map<String, String> storageLabels,
        @Nullable Rendering rendering) {
    private static final Pattern ROLLBACK = Pattern.compile("Rollback to (\\d{1,9})");

    public static Revision of(StoredRevision stored) {
        return new Revision(stored.decode(), stored.labels(), null);
    }

    public String name() {
        return record.text("name");
    }

    public String namespace() {
        return record.text("namespace");
    }

    public int number() {
        return (int) record.at("version").numberOr(0);
    }

    public RevisionStatus status() {
        return RevisionStatus.of(record.text("info", "status"));
    }

    public String description() {
        return record.text("info", "description");
    }

    /** One of the record's times: {@code first_deployed}, {@code last_deployed} or {@code deleted}. */
    public Optional<OffsetDateTime> time(String field) {
        return Timestamps.read(record.at("info", field));
    }

    /** The revision that this one is a copy of, if a rollback made it. */
    public OptionalInt rollbackRevision() {
        Matcher described = ROLLBACK.matcher(description());
        int stored = (int) record.at("info", "rollback_revision").numberOr(0);
        int revision = stored == 0 && described.matches() ? Integer.parseInt(described.group(1)) : stored;
        return revision == 0 ? OptionalInt.empty() : OptionalInt.of(revision);
    }

    /** The values that the user gave. */
    public Values values() {
        return valuesOf(StoredIntegers.valuesOf(record));
    }

    /** The revision as Helm reads it, in which every number among the stored values is a float. */
    public Revision withoutIntegers() {
        return with(RecordFormat.INTEGERS, null);
    }

    /** The user's values merged over the chart's defaults, as the templates saw them. */
    public Values computedValues() {
        if (rendering != null) {
            return rendering.computedValues();
        }
        Map<String, @Nullable Object> defaults =
                GoMaps.withFloats(record.at("chart", "values")).fields();
        return valuesOf(new JsonValue(Budget.run(() -> JavaValues.toMap(new ValuesCoalescer(Warnings.IGNORED)
                .resolve(
                        JavaValues.toDict(defaults),
                        JavaValues.toDict(StoredIntegers.valuesOf(record).fields()))))));
    }

    public String manifest() {
        return record.text("manifest");
    }

    public List<HookRecord> hooks() {
        return record.items("hooks").stream().map(HookRecord::new).toList();
    }

    /** False too for a revision that Helm 3 made, whose record does not say. */
    public boolean isServerSide() {
        return record.text("apply_method").equals("ssa");
    }

    /** The user's labels, sorted. */
    public Map<String, String> labels() {
        Map<String, String> own = new TreeMap<>(storageLabels);
        StoredRevision.SYSTEM_LABELS.forEach(own::remove);
        return Collections.unmodifiableMap(own);
    }

    public Revision with(String field, @Nullable Object value) {
        return new Revision(record.with(field, value), storageLabels, rendering);
    }

    public Revision with(RevisionStatus status) {
        return withInfo("status", status.toString());
    }

    public Revision with(RevisionStatus status, String description) {
        return with(status).withInfo("description", description);
    }

    public Revision withInfo(String field, @Nullable Object value) {
        return with("info", record.at("info").with(field, value));
    }

    public Revision withHooks(List<HookRecord> hooks) {
        return with("hooks", hooks.stream().map(hook -> hook.record().fields()).toList());
    }

    public Revision withServerSide(boolean serverSide) {
        return with("apply_method", serverSide ? "ssa" : "csa");
    }

    /** Shows nothing of the values or the manifest. */
    @Override
    public String toString() {
        return namespace() + "/" + name() + " revision " + number() + " (" + status() + ")";
    }

    private Values valuesOf(JsonValue tree) {
        return Values.builder()
                .map("the values of revision " + number(), GoMaps.sorted(tree).fields())
                .build();
    }
}
