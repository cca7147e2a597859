package dev.pintle.chart;

import dev.pintle.testbed.Scratch;

/** Small charts for tests of the public API. */
final class TestCharts {
    static final String METADATA = "{apiVersion: v2, name: c, version: 1.0.0}";

    private TestCharts() {}

    /** Names and contents take turns. Chart.yaml is there unless it is given. */
    static Chart of(String... namesAndContents) {
        try (Scratch folder = new Scratch()) {
            folder.write("Chart.yaml", METADATA);
            for (int i = 0; i < namesAndContents.length; i += 2) {
                folder.write(namesAndContents[i], namesAndContents[i + 1]);
            }
            return Chart.load(folder.path());
        }
    }

    /** A short schema that applies this one 2^40 times. */
    static String doublingSchema(String innermost) {
        StringBuilder schema = new StringBuilder("{\"$ref\": \"#/$defs/d0\", \"$defs\": {");
        for (int i = 0; i < 40; i++) {
            String next = "{\"$ref\": \"#/$defs/d" + (i + 1) + "\"}";
            schema.append("\"d" + i + "\": {\"allOf\": [" + next + ", " + next + "]}, ");
        }
        return schema + "\"d40\": " + innermost + "}}";
    }

    static String firstManifest(Chart chart, RenderRequest.Builder request) {
        return chart.render(request.build()).manifests().get(0).text();
    }
}
