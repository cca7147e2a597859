package dev.pintle.chart.internal.render;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** {@code .Chart}: in Helm 4 a map with capitalised keys, all of them always present. */
public final class ChartObject {
    private ChartObject() {}

    public static Dict of(ComposedChart chart, boolean isRoot) {
        Metadata metadata = chart.source().metadata();
        Map<String, String> annotations = metadata.annotations();
        return new Dict()
                .put("Name", chart.name())
                .put("Home", metadata.home())
                .put("Sources", Slice.of(metadata.sources()))
                .put("Version", metadata.version())
                .put("Description", metadata.description())
                .put("Keywords", Slice.of(metadata.keywords()))
                .put("Maintainers", list(metadata.maintainers(), ChartObject::maintainer))
                .put("Icon", metadata.icon())
                .put("APIVersion", metadata.apiVersion())
                .put("Condition", metadata.condition())
                .put("Tags", metadata.tags())
                .put("AppVersion", metadata.appVersion())
                .put("Deprecated", metadata.deprecated())
                .put("Annotations", annotations == null ? Dict.nil(GoType.STRING_MAP) : Dict.ofStrings(annotations))
                .put("KubeVersion", metadata.kubeVersion())
                .put("Dependencies", list(requireNonNullElse(chart.dependencies(), List.of()), ChartObject::dependency))
                .put("Type", metadata.type())
                .put("IsRoot", isRoot);
    }

    private static <T> Slice list(List<T> items, Function<T, Dict> toDict) {
        List<Dict> dicts = new ArrayList<>();
        items.forEach(item -> dicts.add(toDict.apply(item)));
        return Slice.of(dicts);
    }

    private static Dict maintainer(Metadata.Maintainer maintainer) {
        return new Dict()
                .put("Name", maintainer.name())
                .put("Email", maintainer.email())
                .put("URL", maintainer.url());
    }

    private static Dict dependency(Dependency dependency) {
        return new Dict()
                .put("Name", dependency.name())
                .put("Version", dependency.version())
                .put("Repository", dependency.repository())
                .put("Condition", dependency.condition())
                .put("Tags", Slice.of(dependency.tags()))
                .put("Enabled", dependency.enabled())
                .put("ImportValues", Slice.of(dependency.importValues()))
                .put("Alias", dependency.alias());
    }
}
