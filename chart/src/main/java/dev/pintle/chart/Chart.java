package dev.pintle.chart;

import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.gotemplate.internal.text.GoString;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A chart with its subcharts, in memory. It is immutable and thread-safe, and parses each template once, so load it
 * once and render it often.
 *
 * <p>The work runs on a short-lived thread with a deep stack. Interrupting the caller ends it with a {@link
 * java.util.concurrent.CancellationException}.
 */
public final class Chart {
    private final LoadedChart loaded;
    private final List<Warning> warnings;
    private final ParseCache cache = new ParseCache();

    private Chart(LoadedChart loaded, List<Warning> warnings) {
        this.loaded = loaded;
        this.warnings = List.copyOf(warnings);
    }

    /**
     * Loads a chart folder or a packaged chart.
     *
     * @throws ChartException if it cannot be read, is malformed or is too large
     */
    public static Chart load(Path path) {
        List<Warning> warnings = new ArrayList<>();
        LoadedChart loaded = ChartException.guard(() -> ChartLoader.load(path, Warning.sink(warnings::add)));
        return new Chart(loaded, warnings);
    }

    public String name() {
        return GoString.text(loaded.metadata().name());
    }

    public String version() {
        return loaded.metadata().version();
    }

    /** What loading noticed, such as a symbolic link or a deprecated chart. */
    public List<Warning> warnings() {
        return warnings;
    }

    /**
     * The files in the {@code crds/} folders of the chart and of the subcharts that the request enables. They are
     * installed before the templates run, so that those can see them.
     *
     * @throws ChartException if the values do not suit the chart
     */
    public List<Manifest> crds(RenderRequest request) {
        return ChartException.guard(() -> new RenderPipeline(loaded, cache, request).crds());
    }

    /**
     * Renders the chart and its enabled subcharts.
     *
     * @throws ChartException if the values do not suit the chart, or a template fails
     */
    public Rendering render(RenderRequest request) {
        return ChartException.guard(() -> new RenderPipeline(loaded, cache, request).run());
    }
}
