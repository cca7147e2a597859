package dev.pintle.gradle;

import dev.pintle.builds.BuildException;
import dev.pintle.builds.BuildLog;
import dev.pintle.builds.ChartBuild;
import dev.pintle.builds.ChartEdits;
import dev.pintle.builds.ChartSource;
import dev.pintle.builds.ChartStep;
import dev.pintle.builds.ChartValue;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.logging.Logger;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** What every task has: the charts and their edits, and the outside world as Gradle knows it. */
@DisableCachingByDefault(because = "Each kind of task decides")
@SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements those.
public abstract class HelmTask extends DefaultTask implements ChartSettings {
    /** The values of the placeholders that start with {@code project.}. */
    @Input
    public abstract MapProperty<String, String> getProjectProperties();

    /** All files of the charts. */
    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    protected FileCollection getChartFiles() {
        Path chart = Settings.path(getChartDirectory());
        List<String> written = outputFolders().stream()
                .filter(folder -> folder.startsWith(chart) && !folder.equals(chart))
                .map(folder -> chart.relativize(folder) + "/**")
                .toList();
        return getChartDirectory().getAsFileTree().matching(files -> files.exclude(written));
    }

    @Inject
    protected abstract ProviderFactory getProviders();

    @Inject
    protected abstract ProjectLayout getLayout();

    abstract ChartStep step();

    /** Variables and secrets are read only now, so the configuration cache holds none of them. */
    @TaskAction
    public void run() {
        try {
            Path folder = Settings.path(getChartDirectory());
            List<ChartSource> charts = ChartSource.findIn(folder);
            if (charts.isEmpty()) {
                getLogger().warn("No chart in {}", folder);
            }
            Map<String, String> environment =
                    getProviders().environmentVariablesPrefixedBy("").get();
            Path projectFolder = getLayout().getProjectDirectory().getAsFile().toPath();
            BuildLog log = new GradleLog(getLogger());
            new ChartBuild(
                            projectFolder,
                            outputFolders(),
                            environment,
                            secrets().proxies(),
                            charts,
                            edits(),
                            log)
                    .run(step());
        } catch (BuildException e) {
            throw new GradleException(String.valueOf(e.getMessage()));
        }
    }

    private List<Path> outputFolders() {
        Path state =
                getLayout().getProjectDirectory().dir(".gradle").getAsFile().toPath();
        return List.of(Settings.path(getLayout().getBuildDirectory()), state);
    }

    private ChartEdits edits() {
        Map<String, String> properties = new HashMap<>(getProjectProperties().get());
        properties.putAll(getPlaceholders().get());
        return new ChartEdits(
                properties.getOrDefault("project.version", Project.DEFAULT_VERSION),
                getChartVersion().getOrNull(),
                getKeepChartVersion().get(),
                getAppVersion().getOrNull(),
                getPlaceholders().get().keySet(),
                name -> Optional.ofNullable(properties.get(name)),
                getChartValues().get().entrySet().stream()
                        .map(value -> ChartValue.of(value.getKey(), resolved(value.getValue())))
                        .toList());
    }

    /** Gradle resolves a provider that is put into a map property, but not one inside a map that is assigned to it. */
    private static Object resolved(Object value) {
        return value instanceof Provider<?> provider ? provider.get() : value;
    }

    final Secrets secrets() {
        return new Secrets(getProviders());
    }

    private record GradleLog(Logger logger) implements BuildLog {
        @Override
        public void info(String message) {
            logger.lifecycle(message);
        }

        @Override
        public void warn(String message) {
            logger.warn(message);
        }

        @Override
        public void error(String message) {
            logger.error(message);
        }
    }
}
