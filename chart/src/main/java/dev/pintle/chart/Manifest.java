package dev.pintle.chart;

import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;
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

    /** The events of a hook, such as {@code pre-install}; empty for any other document. */
    public List<String> hookEvents() {
        return document.events();
    }

    /** The YAML as the template wrote it. */
    public String text() {
        return GoString.text(document.text());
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
