package dev.pintle.chart.internal.compose;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Lock;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A chart as a release record holds it: without its subcharts, and with the defaults that composing gave it. */
public final class StoredChart {
    private final Zone zone;

    public StoredChart(ZoneId zone) {
        this.zone = new Zone("Local", zone, null);
    }

    /** Every field is there, even if it is empty. */
    public Dict of(ComposedChart chart) {
        LoadedChart source = chart.source();
        ChartFile schema = source.topFiles().get(LoadedChart.SCHEMA);
        boolean hasValues = source.topFiles().containsKey(LoadedChart.VALUES)
                || chart.defaults().size() > 0;
        return new Dict()
                .put("metadata", metadata(source.metadata(), chart.dependencies()))
                .put("lock", source.lock() == null ? null : lock(source.lock()))
                .put("templates", files(source.templates()))
                .put("values", hasValues ? chart.defaults() : null)
                .put("schema", schema == null ? null : base64(schema))
                .put("schemamodtime", schema == null ? null : modified(schema))
                .put("files", files(source.files()))
                .put("modtime", modified(requireNonNull(source.topFiles().get(LoadedChart.METADATA))));
    }

    private static Dict metadata(Metadata metadata, @Nullable List<Dependency> dependencies) {
        return new Dict()
                .put("name", metadata.name())
                .put("home", metadata.home())
                .put("sources", Slice.of(metadata.sources()))
                .put("version", metadata.version())
                .put("description", metadata.description())
                .put("keywords", Slice.of(metadata.keywords()))
                .put("maintainers", list(metadata.maintainers(), StoredChart::maintainer))
                .put("icon", metadata.icon())
                .put("apiVersion", metadata.apiVersion())
                .put("condition", metadata.condition())
                .put("tags", metadata.tags())
                .put("appVersion", metadata.appVersion())
                .put("deprecated", metadata.deprecated())
                .put("annotations", Dict.ofStrings(requireNonNullElse(metadata.annotations(), Map.of())))
                .put("kubeVersion", metadata.kubeVersion())
                .put("dependencies", list(dependencies, StoredChart::dependency))
                .put("type", metadata.type());
    }

    private static Dict maintainer(Metadata.Maintainer maintainer) {
        return new Dict()
                .put("name", maintainer.name())
                .put("email", maintainer.email())
                .put("url", maintainer.url());
    }

    private static Dict dependency(Dependency dependency) {
        return new Dict()
                .put("name", dependency.name())
                .put("version", dependency.version())
                .put("repository", dependency.repository())
                .put("condition", dependency.condition())
                .put("tags", Slice.of(dependency.tags()))
                .put("enabled", dependency.enabled())
                .put("import-values", Slice.of(dependency.importValues()))
                .put("alias", dependency.alias());
    }

    private static Dict lock(Lock lock) {
        return new Dict()
                .put("generated", lock.generated())
                .put("digest", lock.digest())
                .put("dependencies", list(lock.dependencies(), StoredChart::dependency));
    }

    private @Nullable Slice files(List<ChartFile> files) {
        return files.isEmpty()
                ? null
                : list(
                        files,
                        file -> new Dict()
                                .put("name", file.name())
                                .put("data", base64(file))
                                .put("modtime", modified(file)));
    }

    private String modified(ChartFile file) {
        return new GoTime(file.modified(), zone).marshalled();
    }

    private static String base64(ChartFile file) {
        return Base64.getEncoder().encodeToString(GoString.bytes(file.content()));
    }

    private static <T> @Nullable Slice list(@Nullable List<T> items, Function<T, Dict> toDict) {
        return items == null ? null : Slice.of(items.stream().map(toDict).toList());
    }
}
