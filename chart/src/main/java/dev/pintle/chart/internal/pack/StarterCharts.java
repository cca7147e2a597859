package dev.pintle.chart.internal.pack;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The files of a new chart. */
public final class StarterCharts {
    private static final String PLACEHOLDER = "<CHARTNAME>";
    private static final List<String> BUILT_IN = List.of(
            "Chart.yaml",
            "values.yaml",
            ".helmignore",
            "templates/ingress.yaml",
            "templates/httproute.yaml",
            "templates/deployment.yaml",
            "templates/service.yaml",
            "templates/serviceaccount.yaml",
            "templates/hpa.yaml",
            "templates/NOTES.txt",
            "templates/_helpers.tpl",
            "templates/tests/test-connection.yaml",
            "tests/chart_test.yaml");

    private StarterCharts() {}

    public static List<ChartFile> builtIn(String name) {
        return BUILT_IN.stream()
                .map(file -> {
                    // A name such as 1.10 or "no" needs quotes in Chart.yaml.
                    String spelling =
                            file.equals(LoadedChart.METADATA) ? Yaml.write(name).strip() : name;
                    return new ChartFile(file, resource(file).replace(PLACEHOLDER, spelling), Instant.EPOCH);
                })
                .toList();
    }

    /** A new chart from a starter. As in Helm, its Chart.yaml and lock are dropped, and its subcharts are packed. */
    public static List<ChartFile> from(LoadedChart starter, String name) {
        ArchiveLayout layout = new ArchiveLayout(null);
        List<ChartFile> files = new ArrayList<>();
        for (ChartFile file : layout.own(starter)) {
            if (file.name().equals(LoadedChart.METADATA)) {
                files.add(file.holding(Yaml.write(Dict.ofStrings(Map.of(
                        "apiVersion",
                        "v2",
                        "name",
                        name,
                        "description",
                        "A Helm chart for Kubernetes",
                        "type",
                        "application",
                        "version",
                        "0.1.0",
                        "appVersion",
                        "0.1.0")))));
            } else if (file.name().equals(LoadedChart.VALUES) || file.name().startsWith("templates/")) {
                files.add(file.holding(file.content().replace(PLACEHOLDER, name)));
            } else if (!file.name().equals("Chart.lock")) {
                files.add(file);
            }
        }
        for (LoadedChart subchart : starter.subcharts()) {
            byte[] archive = ArchiveWriter.write(subchart.metadata().name(), layout.withSubcharts(subchart));
            files.add(
                    new ChartFile("charts/" + subchart.metadata().archiveName(), GoString.of(archive), Instant.EPOCH));
        }
        return files;
    }

    private static String resource(String file) {
        try (InputStream in = requireNonNull(StarterCharts.class.getResourceAsStream("starter/" + file), file)) {
            return GoString.of(in.readAllBytes());
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
