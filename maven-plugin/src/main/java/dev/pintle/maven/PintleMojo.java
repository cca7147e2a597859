package dev.pintle.maven;

import dev.pintle.chart.Chart;
import dev.pintle.library.Pintle;
import dev.pintle.maven.Failures.GoalFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.jspecify.annotations.Nullable;

/** What every goal has: the charts, the outside world as Maven knows it, and one way to fail. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class PintleMojo extends AbstractMojo {
    /** Does nothing. */
    @Parameter(property = "pintle.skip", defaultValue = "false")
    boolean skip;

    /** A chart's folder, or a folder of such folders. */
    @Parameter(property = "pintle.chartDirectory", defaultValue = "${project.basedir}/src/main/helm")
    File chartDirectory;

    /** In place of chartDirectory: each has a directory, and may have its own releaseName, valuesFiles and set. */
    @Parameter
    List<ChartEntry> charts = List.of();

    /** By default the project's version, made a semantic one: 1.0-SNAPSHOT gives 1.0.0-SNAPSHOT. */
    @Parameter(property = "pintle.chartVersion")
    @Nullable
    String chartVersion;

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

    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Inject
    SettingsDecrypter decrypter;

    abstract void run(Pintle pintle, ChartEntry entry) throws IOException;

    Pintle.Builder configure(Pintle.Builder builder) {
        return builder;
    }

    boolean isSkipped() {
        return skip;
    }

    /** The charts that this goal works on. */
    List<ChartEntry> entries() throws IOException {
        return allEntries();
    }

    final List<ChartEntry> allEntries() throws IOException {
        return charts.isEmpty() ? ChartEntry.findIn(chartDirectory.toPath()) : charts;
    }

    @Override
    public final void execute() throws MojoFailureException {
        if (isSkipped()) {
            getLog().info("Skipped");
            return;
        }
        try (Pintle pintle = open()) {
            if (allEntries().isEmpty()) {
                getLog().warn("No chart in " + chartDirectory);
            }
            for (ChartEntry entry : entries()) {
                run(pintle, entry);
            }
        } catch (IOException | RuntimeException e) {
            throw Failures.of(e);
        }
    }

    private Pintle open() {
        return configure(Pintle.builder()
                        .environment(
                                ProxyVariables.over(environment(), settings().proxies(), getLog()::warn))
                        .workingFolder(basedir.toPath())
                        .onEvent(new EventLog(getLog())))
                .build();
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

    /** The chart in its folder, with the versions that this build gives it. */
    final Chart load(Pintle pintle, ChartEntry entry) {
        Chart chart = pintle.charts().load(entry.folder()).requireDependencies().withVersion(version());
        return appVersion == null ? chart : chart.withAppVersion(appVersion);
    }

    /** The archive that the package goal made. */
    final Path packaged(ChartEntry entry) {
        Path file = outputDirectory.toPath().resolve(entry.chartName() + "-" + version() + ".tgz");
        if (!Files.isRegularFile(file)) {
            throw new GoalFailure(file + " does not exist: run pintle:package first");
        }
        return file;
    }

    private String version() {
        return chartVersion == null ? ChartVersions.of(projectVersion) : chartVersion;
    }

    /** Reads {@code project.build.outputTimestamp} as Maven's own plugins do. */
    static Optional<Instant> parseTimestamp(@Nullable String text) {
        try {
            if (text != null && text.matches("\\d+")) {
                return Optional.of(Instant.ofEpochSecond(Long.parseLong(text)));
            }
            // One character is how a module turns off its parent's timestamp.
            return text == null || text.length() < 2
                    ? Optional.empty()
                    : Optional.of(OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.SECONDS));
        } catch (DateTimeException | NumberFormatException e) {
            throw new GoalFailure("outputTimestamp \"" + text
                    + "\" is neither a time such as 2026-01-01T00:00:00Z nor the seconds since 1970");
        }
    }
}
