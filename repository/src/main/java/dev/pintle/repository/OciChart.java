package dev.pintle.repository;

import dev.pintle.repository.internal.fetch.RegistryCharts;
import dev.pintle.repository.internal.oci.OciReferrers;
import dev.pintle.repository.internal.oci.OciRepository;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A chart's manifest in a registry. Its tag was resolved once, so all that it answers is about one digest. It is for one
 * thread, works while its {@link Repositories} is open, and fails with {@link RepositoryException}.
 */
public final class OciChart {
    private final OciManifest name;
    private final OciReferrers attachments;

    OciChart(RegistryCharts.Found found) {
        this.name = new OciManifest(found.tagged());
        this.attachments = found.attachments();
    }

    /** Such as {@code example.com/charts/shop:1.4.2}. */
    public String reference() {
        return name.reference();
    }

    /** Such as {@code sha256:9f86…}. For a chart behind an image index, it is that of the index. */
    public String digest() {
        return name.digest();
    }

    /**
     * The files in the manifests that refer to the chart, whose media type, or that of their manifest's config, starts
     * so. Anyone who can push can add one. It fails if any may be missing from the result.
     */
    public List<Attachment> attachments(String mediaType) {
        return attachments(mediaType, failure -> {
            throw failure;
        });
    }

    /** As {@link #attachments(String)}, but it reports each list or manifest that cannot be read, and goes on. */
    public List<Attachment> attachments(String mediaType, Consumer<RepositoryException> onFailure) {
        return list(() -> attachments.referring(
                mediaType, failure -> onFailure.accept(new RepositoryException(failure.getMessage(), failure))));
    }

    /** The files under the tag {@code sha256-HEX.SUFFIX}, where cosign put them before its version 3. */
    public List<Attachment> attachmentsTagged(String suffix) {
        return list(() -> attachments.tagged(suffix));
    }

    /** Uploads a file in a manifest that has these annotations and refers to the chart. Earlier attachments stay. */
    public void attach(String mediaType, byte[] content, Map<String, String> annotations) {
        RepositoryException.guard(() -> attachments.add(mediaType, content, annotations));
    }

    private List<Attachment> list(Supplier<List<JsonValue>> layers) {
        return RepositoryException.guard(layers).stream().map(Attachment::new).toList();
    }

    /** A file that is attached to the chart. */
    public final class Attachment {
        private final JsonValue layer;

        private Attachment(JsonValue layer) {
            this.layer = layer;
        }

        /** Those of its layer. */
        public Map<String, String> annotations() {
            return layer.texts("annotations");
        }

        /** The digest that its manifest gives. Several attachments may share one. */
        public String digest() {
            return layer.text("digest");
        }

        /** Downloads it, and fails unless it has the digest that its manifest gives and at most 128 MiB. */
        public byte[] read() {
            return read(OciRepository.MAX_BLOB_MEBIBYTES);
        }

        /** As {@link #read()}, with another limit on its size. */
        public byte[] read(int mostMebibytes) {
            return RepositoryException.guard(() -> attachments.read(layer, mostMebibytes));
        }
    }
}
