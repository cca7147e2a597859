package dev.pintle.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;

/** How a pushed chart is signed. */
public interface CosignSettings {
    /** The private cosign key. */
    @Internal
    RegularFileProperty getCosignKey();

    /** Names the Gradle property {@code IDPassphrase}, in place of {@code COSIGN_PASSWORD}. */
    @Internal
    Property<String> getCosignServerId();

    /** Signs with no key, as the holder of {@code SIGSTORE_ID_TOKEN} or of GitHub Actions' token. */
    @Internal
    Property<Boolean> getKeyless();

    /** For keyless: a certificate authority other than the public one. */
    @Internal
    Property<String> getFulcioUrl();

    /** For keyless: a log other than the public one. */
    @Internal
    Property<String> getRekorUrl();
}
