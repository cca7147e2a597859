package dev.pintle.maven;

import dev.pintle.builds.BuildException;
import dev.pintle.builds.BuildLog;
import dev.pintle.builds.ChartBuild;
import dev.pintle.builds.ChartEdits;
import dev.pintle.builds.ChartSource;
import dev.pintle.builds.ChartStep;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.jspecify.annotations.Nullable;

/** What every goal has: the charts and their edits, the outside world as Maven knows it, and one way to fail. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class PintleMojo extends AbstractMojo {
    /** Skips every goal. */
    @Parameter(property = "pintle.skip", defaultValue = "false")
    boolean skip;

    /** A chart's folder, or a folder of such folders. */
    @Parameter(property = "pintle.chartDirectory", defaultValue = "${project.basedir}/src/main/helm")
    File chartDirectory;

    /** In place of chartDirectory: each has a directory, and may have its own chartValues, releaseName, valuesFiles and set. */
    @Parameter
    List<ChartEntry> charts = List.of();

    /** Each is KEY=VALUE, and is written into the values.yaml of the packaged chart. */
    @Parameter(property = "pintle.chartValues")
    List<String> chartValues = List.of();

    /** The properties to fill in, in Chart.yaml and values.yaml, beside those that start with project. */
    @Parameter(property = "pintle.placeholders")
    List<String> placeholders = List.of();

    /** By default the project's version, made a semantic one: 1.0-SNAPSHOT gives 1.0.0-SNAPSHOT. */
    @Parameter(property = "pintle.chartVersion")
    @Nullable
    String chartVersion;

    /** Gives each chart the version in its Chart.yaml, unless there is a chartVersion. */
    @Parameter(property = "pintle.keepChartVersion", defaultValue = "false")
    boolean keepChartVersion;

    /** In place of the appVersion in Chart.yaml. */
    @Parameter(property = "pintle.appVersion")
    @Nullable
    String appVersion;

    /** Where archives and rendered manifests go. */
    @Parameter(property = "pintle.outputDirectory", defaultValue = "${project.build.directory}/helm")
    File outputDirectory;

    /** The time of every file in an archive, in ISO 8601 or in seconds since 1970. */
    @Parameter(defaultValue = "${project.build.outputTimestamp}")
    @Nullable
    String outputTimestamp;

    @Parameter(defaultValue = "${project.version}", readonly = true)
    String projectVersion;

    @Parameter(defaultValue = "${project.basedir}", readonly = true)
    File basedir;

    @Parameter(defaultValue = "${project.build.directory}", readonly = true)
    File buildDirectory;

    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    MojoExecution execution;

    @Inject
    SettingsDecrypter decrypter;

    abstract ChartStep step();

    /** Whether this goal alone is skipped. */
    abstract boolean isSkipped();

    /** Only a fault in Pintle keeps its cause, since Maven would add each cause's message to ours. */
    @Override
    public final void execute() throws MojoFailureException {
        if (skip || isSkipped()) {
            getLog().info("Skipped");
            return;
        }
        try {
            new ChartBuild(
                            basedir.toPath(),
                            List.of(buildDirectory.toPath(), outputDirectory.toPath()),
                            environment(),
                            settings().proxies(),
                            sources(),
                            edits(),
                            new MavenLog(getLog()))
                    .run(step());
        } catch (BuildException e) {
            throw new MojoFailureException(e.getMessage());
        } catch (RuntimeException e) {
            throw new MojoFailureException(e.toString(), e);
        }
    }

    private List<ChartSource> sources() {
        List<ChartSource> sources = charts.isEmpty()
                ? ChartSource.findIn(chartDirectory.toPath())
                : charts.stream().map(ChartEntry::toSource).toList();
        if (sources.isEmpty()) {
            getLog().warn("No chart in " + chartDirectory);
        }
        return sources;
    }

    private ChartEdits edits() {
        PluginParameterExpressionEvaluator evaluator = new PluginParameterExpressionEvaluator(session, execution);
        return new ChartEdits(
                projectVersion,
                chartVersion,
                keepChartVersion,
                appVersion,
                Set.copyOf(Parameters.texts(placeholders)),
                name -> valueOf(name, evaluator),
                Parameters.chartValues(chartValues));
    }

    /**
     * As Maven would fill it in in the POM. A part of the model, such as project.build, is no value. Only the model is
     * asked, since the project's other getters lead to the passwords in settings.xml, and a subchart may be a stranger's.
     */
    private Optional<String> valueOf(String name, PluginParameterExpressionEvaluator evaluator) {
        String expression = name.replaceFirst("^project\\.(?!(?:basedir|name)$)", "project.model.");
        try {
            return Optional.ofNullable(evaluator.evaluate("${" + expression + "}"))
                    .or(() -> Stream.of(
                                    session.getUserProperties(),
                                    session.getSystemProperties(),
                                    session.getCurrentProject().getProperties())
                            .flatMap(properties -> Stream.ofNullable(properties.getProperty(name)))
                            .findFirst())
                    .filter(value -> value instanceof String
                            || value instanceof Number
                            || value instanceof Boolean
                            || value instanceof File)
                    .map(Object::toString);
        } catch (ExpressionEvaluationException e) {
            throw new BuildException("cannot fill in ${" + name + "}: " + e.getMessage());
        }
    }

    /** From the session, since in a Maven daemon the process's own are stale. */
    private Map<String, String> environment() {
        Properties properties = session.getSystemProperties();
        return properties.stringPropertyNames().stream()
                .filter(name -> name.startsWith("env."))
                .collect(Collectors.toMap(name -> name.substring("env.".length()), properties::getProperty));
    }

    final UserSettings settings() {
        return new UserSettings(session.getSettings(), decrypter);
    }

    private record MavenLog(Log log) implements BuildLog {
        @Override
        public void info(String message) {
            log.info(message);
        }

        @Override
        public void warn(String message) {
            log.warn(message);
        }

        @Override
        public void error(String message) {
            log.error(message);
        }
    }
}
