package dev.pintle.benchmarks;

import dev.pintle.testbed.Scratch;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Charts that can be made in any size, each large in one way. */
enum GrownChart {
    TEMPLATES("templates", 1000) {
        @Override
        void write(Scratch folder, int size) {
            folder.write("templates/_helpers.tpl", labels("grown"));
            folder.write("values.yaml", VALUES);
            IntStream.range(0, size).forEach(i -> folder.write("templates/map" + i + ".yaml", configMap("grown", i)));
        }
    },
    TPL_CALLS("`tpl` calls, with 1,000 defines", 1000) {
        @Override
        void write(Scratch folder, int size) {
            folder.write(
                    "templates/_helpers.tpl",
                    lines(DEFINES, i -> "{{- define \"part" + i + "\" }}{{ .Release.Name }}-" + i + "{{ end }}"));
            folder.write(
                    "values.yaml",
                    "texts:\n"
                            + lines(
                                    size,
                                    i -> "  text" + i + ": '{{ include \"part" + i % DEFINES + "\" . }}-" + i + "'"));
            folder.write("templates/map.yaml", """
                    apiVersion: v1
                    kind: ConfigMap
                    metadata: {name: texts}
                    data:
                    {{- range $key, $text := .Values.texts }}
                      {{ $key }}: {{ tpl $text $ }}
                    {{- end }}
                    """);
        }
    },
    SUBCHARTS("subcharts of 30 templates", 10) {
        @Override
        void write(Scratch folder, int size) {
            folder.write(
                    "Chart.yaml",
                    metadata("grown") + "dependencies:\n"
                            + lines(
                                    size,
                                    i -> "- {name: part" + i + ", version: 1.x, condition: part" + i + ".enabled}"));
            folder.write(
                    "values.yaml", "global: {region: north}\n" + lines(size, i -> "part" + i + ": {enabled: true}"));
            IntStream.range(0, size).mapToObj(i -> "part" + i).forEach(name -> {
                String root = "charts/" + name + "/";
                folder.write(root + "Chart.yaml", metadata(name));
                folder.write(root + "values.yaml", VALUES);
                folder.write(root + "templates/_helpers.tpl", labels(name));
                IntStream.range(0, 30)
                        .forEach(i -> folder.write(root + "templates/map" + i + ".yaml", configMap(name, i)));
            });
        }
    };

    private static final int DEFINES = 1000;
    private static final String VALUES = "settings:\n" + lines(20, i -> "  setting" + i + ": value " + i);

    final String unit;
    final int usualSize;

    GrownChart(String unit, int usualSize) {
        this.unit = unit;
        this.usualSize = usualSize;
    }

    abstract void write(Scratch folder, int size);

    Case in(Scratch folder, int size) {
        folder.write("Chart.yaml", metadata("grown"));
        write(folder, size);
        return Case.withDefaults(folder.path());
    }

    private static String metadata(String name) {
        return "apiVersion: v2\nname: " + name + "\nversion: 1.0.0\n";
    }

    private static String labels(String chart) {
        return """
                {{- define "CHART.labels" -}}
                app: {{ .Chart.Name | trunc 63 }}
                release: {{ .Release.Name | quote }}
                {{- end }}
                """.replace("CHART", chart);
    }

    private static String configMap(String chart, int number) {
        return """
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: CHART-NUMBER
                  labels: {{- include "CHART.labels" . | nindent 4 }}
                data: {{- toYaml .Values.settings | nindent 2 }}
                """.replace("CHART", chart).replace("NUMBER", String.valueOf(number));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }
}
