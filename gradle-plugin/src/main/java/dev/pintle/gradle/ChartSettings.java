package dev.pintle.gradle;

import java.time.Instant;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;

/** Which charts a build has, and what it changes in them. The source files stay as they are. */
public interface ChartSettings {
    /** A chart's folder, or a folder of such folders. By default {@code src/main/helm}. */
    @Internal
    DirectoryProperty getChartDirectory();

    /** Written into the values.yaml of the packaged chart, by keys such as {@code image.tag}. Each is text, a number or a boolean. */
    @Input
    MapProperty<String, Object> getChartValues();

    /** Filled in, in Chart.yaml and values.yaml, beside the project's version, name, group and description. */
    @Input
    MapProperty<String, String> getPlaceholders();

    /** By default the project's version, made a semantic one: 1.0-SNAPSHOT gives 1.0.0-SNAPSHOT. */
    @Input
    @Optional
    Property<String> getChartVersion();

    /** Gives each chart the version in its Chart.yaml, unless there is a chartVersion. */
    @Input
    Property<Boolean> getKeepChartVersion();

    /** In place of the appVersion in Chart.yaml. */
    @Input
    @Optional
    Property<String> getAppVersion();

    /** The time of every file in an archive, so that the same sources give the same bytes. */
    @Input
    @Optional
    Property<Instant> getOutputTimestamp();
}
