package dev.pintle.chart;

import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One YAML document of a rendering, or one whole file from {@code crds/}. */
public final class Manifest {
    private final Document document;

    Manifest(Document document) {
        this.document = document;
    }

    Document document() {
        return document;
    }

    /** The file that it came from, such as {@code shop/templates/service.yaml}. */
    public String source() {
        return GoString.text(document.source());
    }

    /** Empty if the document has none, and for a file from {@code crds/}, which is not parsed. */
    public String kind() {
        return GoString.text(document.kind());
    }

    /** {@code metadata.name}; empty in the same cases as the kind. */
    public String name() {
        return GoString.text(document.name());
    }

    /** The events of a hook; empty for any other document. */
    public List<HookEvent> hookEvents() {
        return document.events().stream()
                .flatMap(event -> HookEvent.of(event).stream())
                .toList();
    }

    /** The YAML as the template wrote it. */
    public String text() {
        return GoString.text(document.text());
    }

    /**
     * The object as maps, lists, strings, booleans, nulls, {@code Long} and {@code Double}. Of a file from {@code crds/},
     * that is the first document.
     *
     * @throws ChartException if such a file is not YAML
     */
    public Map<String, @Nullable Object> toMap() {
        return ChartException.guard(() -> JavaValues.toMap(parsed()));
    }

    /**
     * One field of the object, in the types of {@link #toMap}. Empty if it is absent or null.
     *
     * @param path keys and indexes, as in {@code field("spec", "containers", 0, "image")}
     */
    public Optional<Object> field(Object... path) {
        ValuePath steps = new ValuePath(Arrays.stream(path)
                .map(step -> step instanceof Integer ? step : GoString.of(step.toString()))
                .toList());
        return ChartException.guard(
                () -> Optional.ofNullable(steps.in(parsed())).map(entry -> JavaValues.toJava(entry.value())));
    }

    private Dict parsed() {
        try {
            return Yaml.readTyped(document.text(), null) instanceof Dict object ? object : new Dict();
        } catch (YamlError e) {
            throw new Failure(document.source() + ": " + e.getMessage(), e.position(document.source(), 0), e);
        }
    }

    /** The document as Helm prints it, after a {@code ---} and a {@code # Source:} line. */
    public byte[] toBytes() {
        return GoString.bytes(document.printed());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Manifest manifest && document.equals(manifest.document);
    }

    @Override
    public int hashCode() {
        return document.hashCode();
    }

    @Override
    public String toString() {
        return kind() + "/" + name() + " from " + source();
    }
}
