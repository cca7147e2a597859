package dev.pintle.library;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.Linter;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.SchemaFetcher;
import dev.pintle.chart.Values;
import dev.pintle.gotemplate.Limits;
import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.budget.LimitSettings;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.RepositoryException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Loads charts from anywhere, and renders and lints them with the settings of its {@link Pintle}. Thread-safe. Its
 * methods throw {@link dev.pintle.chart.ChartException} for a faulty chart, and {@link RepositoryException} for one that
 * cannot be fetched or is not trusted.
 */
public final class Charts {
    private final Pintle pintle;
    private final Pintle.Builder options;

    Charts(Pintle pintle, Pintle.Builder options) {
        this.pintle = pintle;
        this.options = options;
    }

    /** Takes what the command line does: a path, {@code repository/chart}, a URL or {@code oci://host/path:tag}. */
    public Chart load(String reference) {
        boolean isLocal = !reference.contains("://")
                && (reference.startsWith(".")
                        || Path.of(reference).isAbsolute()
                        || Files.exists(options.workingFolder.resolve(reference)));
        return isLocal ? load(Path.of(reference)) : load(ChartReference.of(reference));
    }

    /** From a repository or a registry, with a version, a login or a keyring. */
    public Chart load(ChartReference reference) {
        return told(fetch(reference).load(options.policy()));
    }

    /** A folder or a packaged chart. */
    public Chart load(Path path) {
        requireNoVerifier(path.toString());
        return told(Chart.load(options.workingFolder.resolve(path), options.policy()));
    }

    /** A packaged chart from a stream, which stays open. The name is what errors call it. */
    public Chart load(String name, InputStream archive) throws IOException {
        requireNoVerifier(name);
        return told(Chart.load(name, archive, options.policy()));
    }

    /** A folder or a packaged chart on the class path of the thread's context class loader, even inside a jar. */
    public Chart loadResource(String name) {
        requireNoVerifier(name);
        ClassLoader loader =
                requireNonNullElse(Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
        return told(Chart.loadResource(name, loader, options.policy()));
    }

    /** A builder of values that finds the keys for files from SOPS in the environment of its {@link Pintle}. For
     * {@link Pintle.Builder#untrustedCharts} it has no keys, and runs no program.
     */
    public Values.Builder values() {
        return options.distrustsCharts ? Values.builder() : Values.builder(options.environment, options.workingFolder);
    }

    /** As {@code helm template}: it asks no cluster. */
    public Rendering render(String releaseName, Chart chart, Values values) {
        return chart.render(request().releaseName(releaseName).values(values).build());
    }

    /** For {@link Chart#render}, with the policy, the namespace, the clock, the listener and the {@link #schemaFetcher} set. */
    public RenderRequest.Builder request() {
        RenderRequest.Builder request = RenderRequest.builder()
                .policy(options.policy())
                .namespace(pintle.namespace())
                .clock(options.clock)
                .schemaFetcher(schemaFetcher());
        return options.listener == null ? request : request.onWarning(options.listener::accept);
    }

    /** A linter with the policy, the namespace, the clock, the listener, the {@link #schemaFetcher} and the working folder set. */
    public Linter.Builder linter() {
        Linter.Builder linter = Linter.builder()
                .policy(options.policy())
                .workingFolder(options.workingFolder)
                .namespace(pintle.namespace())
                .clock(options.clock)
                .schemaFetcher(schemaFetcher());
        return options.listener == null ? linter : linter.onWarning(options.listener::accept);
    }

    /** Gets what a schema's {@code $ref} names from the web, unless charts are untrusted. It reads none of this machine's files. */
    public SchemaFetcher schemaFetcher() {
        return uri -> new SchemaDownloads(pintle, options.distrustsCharts).fetch(uri);
    }

    /** Fetching unpacks the archive to check it, under the limit on a chart's size. The other limits would not suit an index. */
    private ChartArchive fetch(ChartReference reference) {
        Repositories repositories = pintle.repositories();
        LimitSettings limits = LimitSettings.current();
        if (options.distrustsCharts || options.limits != null) {
            LimitSettings own = (options.distrustsCharts ? Limits.untrusted() : Limits.standard())
                    .around(LimitSettings::current)
                    .overlaidBy(requireNonNullElse(options.limits, Limits.standard())
                            .around(LimitSettings::current));
            limits = limits.with(Limit.CHART, own.loweredBy(limits).around(Limit.CHART::current));
        }
        return limits.around(() -> repositories.fetch(reference).archive());
    }

    private Chart told(Chart chart) {
        chart.warnings().forEach(options.listener());
        return chart;
    }

    private void requireNoVerifier(String source) {
        if (options.verifier != null) {
            throw new Unsigned(source);
        }
    }

    private static final class Unsigned extends RepositoryException {
        Unsigned(String source) {
            super(
                    source
                            + " is refused: it is not in a registry, and only an oci:// chart can carry a cosign signature",
                    null);
        }
    }

    private record SchemaDownloads(Pintle pintle, boolean isOffline) {
        private static final int TIMEOUT_SECONDS = 15;

        byte[] fetch(URI uri) throws IOException {
            if (isOffline) {
                throw new IOException("the schema of an untrusted chart may refer only to the chart's own files");
            } else if ("file".equalsIgnoreCase(uri.getScheme())) {
                throw new IOException(
                        "no such file in the chart. A $ref starts at the chart's folder, and reads no file outside it");
            } else if (!"http".equalsIgnoreCase(uri.getScheme()) && !"https".equalsIgnoreCase(uri.getScheme())) {
                throw new IOException("a $ref may name only a file of the chart, or an http or https URL");
            }
            try (Repositories web = pintle.newRepositories()
                    .timeout(Duration.ofSeconds(TIMEOUT_SECONDS))
                    .build()) {
                return web.read(uri.toString());
            } catch (RepositoryException e) {
                throw new IOException(e.getMessage() + ". --skip-schema-validation renders without the schema", e);
            }
        }
    }
}
