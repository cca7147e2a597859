package dev.pintle.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.builds.ReleaseOptions;
import dev.pintle.builds.ValuesOptions;
import java.util.List;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** A task that renders charts with the user's values. */
@DisableCachingByDefault(because = "Each kind of task decides")
public abstract class RenderTask extends HelmTask implements ReleaseSettings, ValuesSettings {
    /** What {@code --set} gives on the command line. It wins over all other values. */
    @Internal
    @Option(option = "set", description = "Sets values, as Helm's --set does")
    public abstract ListProperty<String> getCommandLineValues();

    /** Gradle keeps a task's inputs on disk, and expressions may hold secrets. It also ignores the order of files. */
    @Input
    protected String getValuesDigest() {
        return Settings.digest(List.of(
                        Settings.paths(getValuesFiles()),
                        getSetValues().get(),
                        getCommandLineValues().get())
                .toString()
                .getBytes(UTF_8));
    }

    final ValuesOptions values() {
        return new ValuesOptions(
                Settings.paths(getValuesFiles()),
                getSetValues().get(),
                getCommandLineValues().get(),
                getStrictValues().get(),
                getSilence().get());
    }

    /** For a render with no cluster. It reads no kubeconfig, which is not among its inputs. */
    final ReleaseOptions release() {
        return new ReleaseOptions(getReleaseName().getOrNull(), getNamespace().getOrElse("default"), null, null);
    }
}
