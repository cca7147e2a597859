package dev.pintle.repository;

import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.oci.VersionTags;

/** Names a chart in a registry. */
public final class OciManifest {
    private final String reference;
    private final String digest;
    private final String pinned;

    OciManifest(VersionTags.Tagged tagged) {
        OciReference name = tagged.reference();
        this.reference = name.toString();
        this.digest = tagged.manifest().digest();
        this.pinned = OciReference.SCHEME + new OciReference(name.host(), name.repository(), "", digest);
    }

    /** Such as {@code example.com/charts/shop:1.4.2}. */
    public String reference() {
        return reference;
    }

    /** Such as {@code sha256:9f86…}. */
    public String digest() {
        return digest;
    }

    /** Names this very manifest, wherever its tag moves: {@code oci://example.com/charts/shop@sha256:9f86…}. */
    public String pinned() {
        return pinned;
    }
}
