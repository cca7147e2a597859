package dev.pintle.chart.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.testbed.Scratch;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TracingTest {
    @Test
    void aTracerLearnsWhichValuesWereReadAndWhereTheyWereSet() {
        List<String> reads = new ArrayList<>();
        Tracer tracer = new Tracer() {
            @Override
            public void read(Dict map, String key) {
                Dict.Entry entry = map.entry(key);
                if (entry != null && entry.origin() != null) {
                    reads.add(key + " " + SlashPaths.base(entry.origin().toString()));
                }
            }
        };
        try (Scratch folder = new Scratch()) {
            folder.write("Chart.yaml", "{name: c, version: 1.0.0}");
            folder.write("values.yaml", "unread: 1\nimage:\n  name: web\n  tag: old");
            folder.write("templates/a.yaml", "{{ with .Values.image }}{{ .name }}:{{ .tag }}{{ end }}");
            Composition composition = Composition.of(
                    ChartLoader.load(folder.path(), Warnings.IGNORED),
                    ValuesFile.parse("user.yaml", "---\nimage: {tag: new}"),
                    Warnings.IGNORED);
            RenderSettings settings = new RenderSettings(
                    "r",
                    "ns",
                    1,
                    false,
                    KubeVersion.DEFAULT,
                    List.of(),
                    Clock.systemUTC(),
                    false,
                    (a, b, c, d) -> new Dict());
            assertThat(TemplateEngine.render(composition, settings, new ParseCache(), tracer))
                    .containsValue("web:new");
        }
        assertThat(reads).containsExactly("image user.yaml:2:1", "name values.yaml:3:3", "tag user.yaml:2:9");
    }
}
