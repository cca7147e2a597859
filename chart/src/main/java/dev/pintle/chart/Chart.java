package dev.pintle.chart;

import dev.pintle.chart.internal.advice.ChartKeys;
import dev.pintle.chart.internal.jsonpath.JsonPath;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.ClassPathCharts;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.MetadataFormat;
import dev.pintle.chart.internal.load.OutwardLinks;
import dev.pintle.chart.internal.pack.ContentDigest;
import dev.pintle.chart.internal.pack.ShowOutput;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.valuesdiff.ValuesComparison;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A chart with its subcharts, in memory. It is immutable and thread-safe, and parses each template once, so load it
 * once and render it often.
 *
 * <p>The work runs on a short-lived thread with a deep stack. Interrupting the caller ends it with a {@link
 * java.util.concurrent.CancellationException}.
 */
public final class Chart {
    /** What {@link #show} can print. */
    public enum Part {
        ALL,
        METADATA,
        VALUES,
        README,
        CRDS
    }

    private final LoadedChart loaded;
    private final List<Warning> warnings;
    private final ChartPolicy policy;
    private final ParseCache cache = new ParseCache();

    Chart(LoadedChart loaded, List<Warning> warnings, ChartPolicy policy) {
        this.policy = policy;
        this.loaded = loaded;
        this.warnings = List.copyOf(warnings);
    }

    /**
     * Loads a chart folder or a packaged chart.
     *
     * @throws ChartException if it cannot be read, is malformed or is too large
     */
    public static Chart load(Path path) {
        return load(path, ChartPolicy.standard());
    }

    /** The same, under a policy that the chart keeps. */
    public static Chart load(Path path, ChartPolicy policy) {
        return load(policy, warnings -> {
            if (policy.isUntrusted()) {
                OutwardLinks.refuseIn(path);
            }
            return ChartLoader.load(path, warnings);
        });
    }

    /**
     * Loads a packaged chart from a stream, which stays open.
     *
     * @param name what errors call it
     * @throws ChartException if it is malformed or is too large
     */
    public static Chart load(String name, InputStream archive) throws IOException {
        return load(name, archive, ChartPolicy.standard());
    }

    /** The same, under a policy that the chart keeps. */
    public static Chart load(String name, InputStream archive, ChartPolicy policy) throws IOException {
        byte[] bytes = ChartArchive.bytesOf(name, archive, policy.limitsFor(null));
        return load(policy, warnings -> ChartLoader.load(name, bytes, warnings));
    }

    /**
     * Loads a chart folder or a packaged chart from the class path, even from inside a jar.
     *
     * @param name such as {@code charts/shop} or {@code charts/shop-1.4.2.tgz}
     * @throws ChartException if it is not there, is malformed or is too large
     */
    public static Chart loadResource(String name, ClassLoader loader) {
        return loadResource(name, loader, ChartPolicy.standard());
    }

    /** The same, under a policy that the chart keeps. */
    public static Chart loadResource(String name, ClassLoader loader, ChartPolicy policy) {
        return load(policy, warnings -> ClassPathCharts.load(name, loader, !policy.isUntrusted(), warnings));
    }

    static Chart load(ChartPolicy policy, Function<Warnings, LoadedChart> loader) {
        List<Warning> warnings = new ArrayList<>();
        LoadedChart loaded = ChartException.guard(
                policy.limitsFor(null), () -> Memory.tallied(() -> loader.apply(Warning.sink(warnings::add))));
        return new Chart(loaded, warnings, policy);
    }

    /** Runs work on this chart within the limits of its policy. */
    <T> T guard(Supplier<T> work) {
        return ChartException.guard(policy.limitsFor(null), work);
    }

    LoadedChart loaded() {
        return loaded;
    }

    ParseCache cache() {
        return cache;
    }

    public String name() {
        return GoString.text(loaded.metadata().name());
    }

    public String version() {
        return loaded.metadata().version();
    }

    /**
     * Identifies the chart's content with its subcharts, as {@code sha256:} and 64 hexadecimal digits. A folder and its
     * package have the same one, since times, ignored files and the layout of Chart.yaml do not count. A repository knows a
     * chart by {@link ChartArchive#digest} instead.
     */
    public String digest() {
        return guard(() -> ContentDigest.of(loaded));
    }

    /** The one that it was loaded with. */
    public ChartPolicy policy() {
        return policy;
    }

    /** The fields of Chart.yaml that are not empty. */
    public Map<String, @Nullable Object> metadata() {
        return ChartException.guard(() -> JavaValues.toMap(MetadataFormat.of(loaded.metadata())));
    }

    /**
     * A copy with another version.
     *
     * @throws ChartException if it is not a semantic version
     */
    public Chart withVersion(String version) {
        if (Version.parseOrNull(version) == null) {
            throw new ChartException("invalid semantic version: " + Quoting.quote(GoString.of(version)), null, null);
        }
        return new Chart(
                loaded.withMetadata(loaded.metadata()
                        .withVersions(version, loaded.metadata().appVersion())),
                warnings,
                policy);
    }

    public Chart withAppVersion(String appVersion) {
        return new Chart(
                loaded.withMetadata(loaded.metadata().withVersions(version(), GoString.of(appVersion))),
                warnings,
                policy);
    }

    /** The names in Chart.yaml's {@code dependencies} for which {@code charts/} holds nothing. */
    public List<String> missingDependencies() {
        return loaded.missingDependencies().stream()
                .map(dependency -> GoString.text(dependency.name()))
                .toList();
    }

    /**
     * Returns this chart.
     *
     * @throws ChartException if there are any {@link #missingDependencies}
     */
    public Chart requireDependencies() {
        return ChartException.guard(() -> {
            loaded.requireDependencies();
            return this;
        });
    }

    /** The bytes of {@code helm show}. */
    public byte[] show(Part part) {
        ShowOutput output = new ShowOutput(loaded);
        return ChartException.guard(() -> GoString.bytes(
                switch (part) {
                    case ALL -> output.all();
                    case METADATA -> output.metadata();
                    case VALUES -> output.values();
                    case README -> output.readme();
                    case CRDS -> output.crds();
                }));
    }

    /**
     * Picks from values.yaml with a template in kubectl's JSONPath, such as <code>{.image.tag}</code>. Empty if the values lack what it names.
     *
     * @throws ChartException if it is malformed
     */
    public Optional<String> showValues(String jsonPath) {
        return guard(() -> {
            try {
                return new JsonPath(GoString.of(jsonPath))
                        .print(loaded.defaults())
                        .map(GoString::text);
            } catch (GoError e) {
                throw new Failure("error parsing jsonpath " + GoString.of(jsonPath) + ": " + e.getMessage(), null, e);
            }
        });
    }

    /** What loading noticed, such as a symbolic link or a deprecated chart. */
    public List<Warning> warnings() {
        return warnings;
    }

    /**
     * Merges the values with the defaults, and picks the subcharts, as a render would. It goes on without subcharts that
     * are missing, and checks no schema.
     *
     * @throws ChartException if the values of a subchart are not a map
     */
    public Configuration configure(Values values) {
        return guard(() -> new Configuration(loaded, values.forChart(loaded, cache), policy));
    }

    /**
     * Compares this chart's defaults with those of the chart that is to replace it, and finds which of a user's keys need a
     * change. All subcharts count, whether they are on or off.
     *
     * @param values as they were written for this chart; they may be empty
     * @throws ChartException if either chart has {@link #missingDependencies}
     */
    public ValuesDiff diffValues(Chart newChart, Values values) {
        return ChartException.guard(
                policy.and(newChart.policy).limitsFor(null),
                () -> new ValuesDiff(ValuesComparison.of(
                        new ChartKeys(loaded, cache),
                        new ChartKeys(newChart.loaded, newChart.cache),
                        values.forChart(loaded, cache).given())));
    }

    /**
     * The files in the {@code crds/} folders of the chart and of the subcharts that the request enables. They are
     * installed before the templates run, so that those can see them.
     *
     * @throws ChartException if the values do not suit the chart
     */
    public List<Manifest> crds(RenderRequest request) {
        return through(request, RenderPipeline::crds);
    }

    /**
     * Renders with these values, and otherwise with the defaults of {@code helm template}.
     *
     * @throws ChartException if the values do not suit the chart, or a template fails
     */
    public Rendering render(Values values) {
        return render(RenderRequest.builder().values(values).build());
    }

    /**
     * Renders the chart and its enabled subcharts.
     *
     * @throws ChartException if the values do not suit the chart, or a template fails
     */
    public Rendering render(RenderRequest request) {
        return through(request, RenderPipeline::run);
    }

    private <T> T through(RenderRequest request, Function<RenderPipeline, T> steps) {
        RenderRequest allowed = request.under(policy);
        return ChartException.guard(allowed.limits(), () -> steps.apply(new RenderPipeline(loaded, cache, allowed)));
    }
}
