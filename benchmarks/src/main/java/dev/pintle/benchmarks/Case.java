package dev.pintle.benchmarks;

import dev.pintle.chart.Chart;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A chart and the values that it is rendered with.
 *
 * @param chart a folder or an archive
 */
record Case(String name, Path chart, Optional<Path> values) {
    static final String RELEASE = "rel";
    static final String NAMESPACE = "ns";
    static final String KUBE_VERSION = "1.34.0";

    /**
     * The cases that a folder's {@code cases.tsv} marks as {@code same}. Without that file, each chart in the folder with
     * its default values.
     */
    static List<Case> allIn(Path folder) throws IOException {
        Path listing = folder.resolve("cases.tsv");
        if (Files.exists(listing)) {
            return Files.readAllLines(listing).stream()
                    .map(line -> line.split("\t", -1))
                    .filter(row -> row.length > 3 && row[3].equals("same"))
                    .map(row -> new Case(
                            row[0],
                            folder.resolve(row[1]),
                            Optional.of(row[2]).filter(file -> !file.isEmpty()).map(folder::resolve)))
                    .toList();
        }
        if (isChart(folder)) {
            return List.of(withDefaults(folder));
        } else if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(folder + " is not a folder");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Case::isChart)
                    .sorted()
                    .map(Case::withDefaults)
                    .toList();
        }
    }

    static Case withDefaults(Path chart) {
        return new Case(String.valueOf(chart.getFileName()), chart, Optional.empty());
    }

    private static boolean isChart(Path path) {
        return path.toString().endsWith(".tgz") || Files.exists(path.resolve("Chart.yaml"));
    }

    /** As one line, which is what a JMH parameter can be. */
    String encode() {
        return name + "\t" + chart + values.map(file -> "\t" + file).orElse("");
    }

    static Case decode(String line) {
        List<String> fields = List.of(line.split("\t", -1));
        return new Case(
                fields.get(0),
                Path.of(fields.get(1)),
                fields.stream().skip(2).findFirst().map(Path::of));
    }

    /** What {@link #templateArguments} prints, through the library. Each call reads the values afresh. */
    byte[] render(Chart loaded) {
        Values.Builder given = Values.builder();
        values.ifPresent(given::file);
        return loaded.render(RenderRequest.builder()
                        .releaseName(RELEASE)
                        .namespace(NAMESPACE)
                        .kubeVersion(KUBE_VERSION)
                        .values(given.build())
                        .build())
                .toBytes();
    }

    /** The command line that renders it, for either tool. */
    List<String> templateArguments() {
        List<String> arguments = new ArrayList<>(List.of(
                "template",
                RELEASE,
                chart.toString(),
                "--namespace",
                NAMESPACE,
                "--kube-version",
                KUBE_VERSION,
                "--include-crds"));
        values.ifPresent(file -> arguments.addAll(List.of("-f", file.toString())));
        return arguments;
    }
}
