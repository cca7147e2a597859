package dev.pintle.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** The key that signs a package. */
public interface PgpSettings {
    /** A part of the name or address on the key, or its fingerprint. */
    @Input
    @Optional
    Property<String> getPgpKey();

    /** The file with that key, from {@code gpg --export-secret-keys}. */
    @InputFile
    @Optional
    @PathSensitive(PathSensitivity.NONE)
    RegularFileProperty getPgpSecretKeyring();

    /** Names the Gradle property {@code IDPassphrase}, in place of {@code PINTLE_PGP_PASSPHRASE}. */
    @Internal
    Property<String> getPgpServerId();
}
