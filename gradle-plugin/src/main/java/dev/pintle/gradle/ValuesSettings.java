package dev.pintle.gradle;

import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** The user's values for a render. They do not become part of the package. */
public interface ValuesSettings {
    /** As {@code -f}. A file may be encrypted with SOPS. */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    ConfigurableFileCollection getValuesFiles();

    /** As {@code --set}. */
    @Internal
    ListProperty<String> getSetValues();

    /** Fails on unused and duplicate keys, and on scalars that reach the output changed. */
    @Input
    Property<Boolean> getStrictValues();

    /** The kinds of advice that are not wanted, such as {@code unused-key}. */
    @Input
    ListProperty<String> getSilence();
}
