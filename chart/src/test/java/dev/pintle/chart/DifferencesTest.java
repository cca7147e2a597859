package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rows of docs/differences.md that concern values and rendering. */
class DifferencesTest {
    @AutoClose
    private final Scratch folder = new Scratch();

    @BeforeEach
    void writeChart() {
        folder.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        folder.write("c/templates/a.yaml", "# {{ toJson .Values }}");
    }

    @Test
    void scalarsAndListsAreImportedWithAWarning() {
        folder.write("c/Chart.yaml", """
                name: c
                version: 1.0.0
                dependencies:
                - name: redis
                  version: 1.0.0
                  import-values: [{child: service.port, parent: redisPort}, {child: hosts, parent: a.hosts}, {child: hosts, parent: own}]
                """);
        folder.write("c/values.yaml", "own: 1");
        folder.write("c/templates/a.yaml", "# {{ .Values.redisPort }} {{ .Values.a.hosts }} {{ .Values.own }}");
        folder.write("c/charts/redis/Chart.yaml", "{name: redis, version: 1.0.0}");
        folder.write("c/charts/redis/values.yaml", "{service: {port: 6379}, hosts: [x]}");
        Program.Result result = run("template c");
        assertThat(result.out()).contains("# 6379 [x] 1");
        assertThat(result.err())
                .contains(
                        "Chart.yaml:4: import-values: redis.service.port is imported as redisPort, which Helm would not do");
        assertThat(run("template c --set redisPort=1").out()).contains("# 1 [x] 1");
    }

    @Test
    void eachAliasGetsAllOfItsUndeclaredSubcharts() {
        folder.write(
                "c/Chart.yaml",
                "{name: c, version: 1.0.0, dependencies: [{name: s, version: 1.0.0}, {name: s, version: 1.0.0, alias: t}]}");
        folder.write("c/charts/s/Chart.yaml", "{name: s, version: 1.0.0}");
        folder.write("c/charts/s/charts/u/Chart.yaml", "{name: u, version: 1.0.0}");
        folder.write("c/charts/s/charts/u/charts/v/Chart.yaml", "{name: v, version: 1.0.0}");
        folder.write("c/charts/s/charts/u/charts/v/templates/a.yaml", "a: 1");
        assertThat(run("template c").out()).contains("c/charts/s/charts/u/charts/v/", "c/charts/t/charts/u/charts/v/");
    }

    @Test
    void aLastLineOf4096BytesIsKept() {
        folder.write("v.yaml", "a: " + "x".repeat(4093));
        assertThat(run("template c -f v.yaml").out()).contains("x".repeat(4093));
    }

    @Test
    void utf16ValuesAreRead() {
        folder.write("v.yaml", "\uFEFFa: é\r\n---\r\nb: 世\r\n".getBytes(UTF_16LE));
        assertThat(run("template c -f v.yaml").text()).contains("{\"a\":\"é\",\"b\":\"世\"}");
    }

    @Test
    void anEmptyFileHasNoLines() {
        folder.write("c/blank.txt", "");
        folder.write("c/templates/a.yaml", "# {{ .Files.Lines `blank.txt` | toJson }}");
        assertThat(run("template c").out()).contains("# []");
    }

    @Test
    void keysComeInASteadyOrder() {
        folder.write("c/values.yaml", "m: {b: 1, c: 2, a: 3}");
        folder.write("c/templates/a.yaml", "# {{ keys .Values.m }} {{ values (dict \"z\" 1 \"y\" 2) }}");
        assertThat(run("template c").out()).contains("# [a b c] [1 2]");
    }

    private Program.Result run(String command) {
        return ChartCommands.PINTLE.run(Program.Call.in(folder.path(), List.of(command.split(" ", -1))));
    }
}
