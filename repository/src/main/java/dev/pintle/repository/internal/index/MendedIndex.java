package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Writes a flawed index again with only its readable rows and their known fields, so that Helm can read it too. */
final class MendedIndex {
    private MendedIndex() {}

    /** As JSON, which can be put together from the rows' texts, with no tree of the whole. */
    static void rewrite(Path draft) throws IOException {
        SortedMap<String, List<String>> charts =
                new IndexReader<>(String.class, row -> JsonWriter.compact(row.toDict()), toldAlready -> {}).read(draft);
        try (Writer out = Files.newBufferedWriter(draft, ISO_8859_1)) {
            out.write("{\"apiVersion\":\"v1\",\"entries\":{");
            String separator = "\n";
            for (Map.Entry<String, List<String>> chart : charts.entrySet()) {
                out.write(separator + JsonWriter.compact(GoString.of(chart.getKey())) + ":[");
                out.write(String.join(",\n", chart.getValue()) + "]");
                separator = ",\n";
            }
            out.write("}}\n");
        }
    }
}
