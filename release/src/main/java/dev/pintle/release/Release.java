package dev.pintle.release;

import dev.pintle.chart.Values;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.storage.RecordFormat;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One revision of a release. Immutable and thread-safe. */
public final class Release {
    private final Revision revision;

    Release(Revision revision) {
        this.revision = revision;
    }

    public String name() {
        return revision.name();
    }

    public String namespace() {
        return revision.namespace();
    }

    public int revision() {
        return revision.number();
    }

    public Status status() {
        return Status.valueOf(revision.status().name());
    }

    public String description() {
        return revision.description();
    }

    /** When the release was installed, with the UTC offset of whoever did that. */
    public Optional<OffsetDateTime> firstDeployed() {
        return ReleaseException.guard(() -> revision.time("first_deployed"));
    }

    public Optional<OffsetDateTime> lastDeployed() {
        return ReleaseException.guard(() -> revision.time("last_deployed"));
    }

    /** The revision that this one is a copy of, if a rollback made it. */
    public OptionalInt rollbackRevision() {
        return revision.rollbackRevision();
    }

    public String chartName() {
        return revision.record().text("chart", "metadata", "name");
    }

    public String chartVersion() {
        return revision.record().text("chart", "metadata", "version");
    }

    public String appVersion() {
        return revision.record().text("chart", "metadata", "appVersion");
    }

    /** The fields of Chart.yaml that are not empty, with the enabled dependencies only. */
    public Map<String, @Nullable Object> chartMetadata() {
        return revision.record().fields("chart", "metadata");
    }

    /**
     * The values that the user gave, which render as they did then. If Helm or the command line stored them, every number is a
     * {@code Double}, as it is to Helm.
     */
    public Values values() {
        return revision.values();
    }

    /** The user's values merged over the chart's defaults, as the templates saw them. */
    public Values computedValues() {
        return ReleaseException.guard(revision::computedValues);
    }

    /** The YAML of the objects that are not hooks. */
    public String manifest() {
        return revision.manifest();
    }

    public List<Hook> hooks() {
        return revision.hooks().stream().map(Hook::new).toList();
    }

    public String notes() {
        return revision.record().text("info", "notes");
    }

    /** Empty for a revision that Helm 3 made, which was applied client-side. */
    public Optional<ApplyMethod> applyMethod() {
        return Optional.of(revision.isServerSide() ? ApplyMethod.SERVER_SIDE : ApplyMethod.CLIENT_SIDE)
                .filter(method -> !revision.record().text("apply_method").isEmpty());
    }

    /** The user's labels, sorted. */
    public Map<String, String> labels() {
        return revision.labels();
    }

    /** The user's labels and, if this revision was read from storage, Helm's own, such as {@code owner}. */
    public Map<String, String> storageLabels() {
        return Collections.unmodifiableMap(new TreeMap<>(revision.storageLabels()));
    }

    /** The whole record, with Helm's fields in Helm's order. It may hold secrets. */
    public Map<String, @Nullable Object> toMap() {
        return RecordFormat.normalise(revision.record())
                .without(RecordFormat.ENCRYPTED_KEYS)
                .without(RecordFormat.INTEGERS)
                .fields();
    }

    @Override
    public String toString() {
        return revision.toString();
    }

    Revision internal() {
        return revision;
    }
}
