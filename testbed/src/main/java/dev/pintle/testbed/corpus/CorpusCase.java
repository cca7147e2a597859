package dev.pintle.testbed.corpus;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A row of a corpus's {@code cases.tsv}: a name, a chart, perhaps a values file, and whether its output is random. */
record CorpusCase(String name, List<String> chartAndValues, boolean random) {
    /** Takes a case's name, or a chart's for its case named {@code CHART--default}. */
    static CorpusCase find(Path corpus, String name) {
        try {
            return Files.readAllLines(corpus.resolve("cases.tsv")).stream()
                    .map(line -> line.split("\t", -1))
                    .filter(row -> row[0].equals(name) || row[0].equals(name + "--default"))
                    .map(row -> new CorpusCase(name, arguments(corpus, row[1], row[2]), row[3].equals("random")))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(corpus + " has no case " + name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The flags of the corpus's other cases for the same chart. */
    List<List<String>> otherValues(Path corpus) {
        try {
            return Files.readAllLines(corpus.resolve("cases.tsv")).stream()
                    .map(line -> line.split("\t", -1))
                    .map(row -> arguments(corpus, row[1], row[2]))
                    .filter(other -> other.get(0).equals(chart()) && !other.equals(chartAndValues))
                    .map(other -> other.subList(1, other.size()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> arguments(Path corpus, String chart, String values) {
        String archive = corpus.resolve(chart).toString();
        return values.isEmpty()
                ? List.of(archive)
                : List.of(archive, "-f", corpus.resolve(values).toString());
    }

    String chart() {
        return chartAndValues.get(0);
    }
}
