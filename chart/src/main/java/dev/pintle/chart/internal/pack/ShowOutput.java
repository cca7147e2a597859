package dev.pintle.chart.internal.pack;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.MetadataFormat;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;

/** The parts of a chart as {@code show} prints them. Each is empty if the chart lacks it. */
public record ShowOutput(LoadedChart chart) {
    private static final String SEPARATOR = "---";

    public String all() {
        return metadata()
                + (values().isEmpty() ? "" : SEPARATOR + "\n" + values())
                + (readme().isEmpty() ? "" : SEPARATOR + "\n" + readme())
                + crds();
    }

    public String metadata() {
        return Yaml.write(MetadataFormat.of(chart.metadata())) + "\n";
    }

    public String values() {
        ChartFile file = chart.topFiles().get(LoadedChart.VALUES);
        return file == null ? "" : file.content() + "\n";
    }

    public String readme() {
        return chart.files().stream()
                .filter(file -> List.of("readme.md", "readme.txt", "readme").contains(GoString.lower(file.name())))
                .findFirst()
                .map(file -> file.content() + "\n")
                .orElse("");
    }

    /** The files in {@code crds/} of the chart and of all its subcharts, enabled or not. */
    public String crds() {
        StringBuilder out = new StringBuilder();
        chart.files().stream()
                .filter(ChartFile::isCrd)
                .forEach(file -> out.append(file.content().startsWith(SEPARATOR) ? "" : SEPARATOR + "\n")
                        .append(file.content())
                        .append('\n'));
        chart.subcharts().forEach(subchart -> out.append(new ShowOutput(subchart).crds()));
        return out.toString();
    }
}
