package dev.pintle.builds;

import dev.pintle.builds.internal.ChartCopies;
import dev.pintle.builds.internal.FailureText;
import dev.pintle.library.Pintle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The charts of one project, and the world that its build tool sees. It runs one {@link ChartStep} at a time. */
public final class ChartBuild {
    private final Path projectFolder;
    private final List<Path> outputFolders;
    private final Map<String, String> environment;
    private final List<ChartSource> sources;
    private final ChartEdits edits;
    private final BuildLog log;

    /**
     * Reads no file yet.
     *
     * @param outputFolders where the build writes. What they hold is no part of a chart around them
     * @param proxies the build tool's active ones, which take the place of those in the environment
     */
    public ChartBuild(
            Path projectFolder,
            List<Path> outputFolders,
            Map<String, String> environment,
            List<ProxyServer> proxies,
            List<ChartSource> sources,
            ChartEdits edits,
            BuildLog log) {
        this.projectFolder = projectFolder;
        this.outputFolders = outputFolders.stream()
                .map(folder -> folder.toAbsolutePath().normalize())
                .toList();
        this.environment = ProxyVariables.over(Map.copyOf(environment), proxies, log::warn);
        this.sources = List.copyOf(sources);
        this.edits = edits;
        this.log = log;
    }

    /**
     * Runs the step for each chart that it applies to.
     *
     * @throws BuildException for any failure that is not a fault in Pintle
     */
    public void run(ChartStep step) {
        List<String> failures = new ArrayList<>();
        try (ChartCopies copies = new ChartCopies(projectFolder)) {
            BuildLog shown = new SourceLog(log, copies);
            List<BuildChart> charts = sources.stream()
                    .map(source -> new BuildChart(
                            source,
                            edits,
                            copies,
                            new BuildChart.Project(projectFolder, outputFolders, environment, shown)))
                    .toList();
            try (Pintle pintle = open(step, shown)) {
                for (BuildChart chart : step.select(charts)) {
                    try {
                        step.run(pintle, chart);
                    } catch (BuildException e) {
                        if (!step.isCheck()) {
                            throw e;
                        }
                        failures.add(copies.namingSources(String.valueOf(e.getMessage())));
                    }
                }
            } catch (IOException e) {
                failures.add(copies.namingSources(FailureText.of(e).orElseThrow()));
            } catch (RuntimeException e) {
                failures.add(copies.namingSources(FailureText.of(e).orElseThrow(() -> e)));
            }
        }
        if (!failures.isEmpty()) {
            throw new BuildException(String.join("\n", failures));
        }
    }

    private Pintle open(ChartStep step, BuildLog shown) {
        Pintle.Builder builder = Pintle.builder()
                .environment(environment)
                .workingFolder(projectFolder)
                .onEvent(new EventLog(shown));
        step.configure(builder);
        return builder.build();
    }

    /** Names the user's files in place of their copies. */
    private record SourceLog(BuildLog log, ChartCopies copies) implements BuildLog {
        @Override
        public void info(String message) {
            log.info(copies.namingSources(message));
        }

        @Override
        public void warn(String message) {
            log.warn(copies.namingSources(message));
        }

        @Override
        public void error(String message) {
            log.error(copies.namingSources(message));
        }
    }
}
