package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rows of docs/differences.md that concern the command line. */
class DifferencesTest {
    private static final String SHOW_VALUES = "# {{ toJson .Values }}";

    @AutoClose
    private final Scratch folder = new Scratch();

    @BeforeEach
    void writeChart() {
        folder.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        folder.write("c/templates/a.yaml", SHOW_VALUES);
    }

    @Test
    void tagsAreShortForSet() {
        assertThat(run("template c --tags a,b=false --set tags.a=false,tags.c=false --tags c,d.e=true")
                        .out())
                .contains("{\"tags\":{\"a\":false,\"b\":false,\"c\":true,\"d.e\":true}}");
        assertThat(run("template c --tags a=maybe").err()).contains("NAME=true or NAME=false");
    }

    @Test
    void debugNamesALookupThatFindsNothing() {
        folder.write("c/templates/a.yaml", "# {{ range 2 }}{{ lookup `v1` `Secret` `n` `s` }}{{ end }}");
        assertThat(run("template c --debug").err())
                .containsOnlyOnce("lookup \"v1\" \"Secret\" \"n\" \"s\" found nothing");
        assertThat(run("template c").err()).isEmpty();
    }

    @Test
    void lintFindsSubchartsInsideArchives() {
        folder.write("middle/charts/leaf/Chart.yaml", "{apiVersion: v2, version: 1.0.0, name: leaf, icon: not a url}");
        folder.write(
                "middle/Chart.yaml", "{apiVersion: v2, version: 1.0.0, name: middle, dependencies: [{name: leaf}]}");
        folder.write("c/Chart.yaml", "{apiVersion: v2, version: 1.0.0, name: c, dependencies: [{name: middle}]}");
        run("package middle -d c/charts");
        run("package c");
        Map.of("c", "c/charts/middle-1.0.0.tgz/charts/leaf", "c-1.0.0.tgz", "c-1.0.0.tgz/charts/middle/charts/leaf")
                .forEach((chart, leaf) -> {
                    assertThat(run("lint " + chart).exit()).isZero();
                    Program.Result result = run("lint --with-subcharts " + chart);
                    assertThat(result.out()).contains("==> Linting " + leaf + "\n[ERROR] Chart.yaml: invalid icon URL");
                    assertThat(result.err()).contains("3 chart(s) linted, 1 chart(s) failed");
                });
    }

    @Test
    void writingAnOutputFolderTwiceGivesTheSameFiles() throws IOException {
        folder.write("c/templates/hook.yaml", "metadata: {annotations: {helm.sh/hook: test}}\n---\na: 1");
        folder.write("c/templates/only.yaml", "metadata: {annotations: {helm.sh/hook: test}}");
        run("template c --output-dir out");
        run("template c --output-dir out");
        Path templates = folder.path().resolve("out/c/templates");
        assertThat(templates.toFile().list()).containsExactlyInAnyOrder("a.yaml", "hook.yaml", "only.yaml");
        assertThat(Files.readString(templates.resolve("only.yaml"))).containsOnlyOnce("# Source");
        assertThat(templates.resolve("hook.yaml"))
                .hasContent(
                        "---\n# Source: c/templates/hook.yaml\na: 1\n---\n# Source: c/templates/hook.yaml\nmetadata: {annotations: {helm.sh/hook: test}}\n");
    }

    @Test
    void theVersionHasHelmsShape() {
        assertThat(run("version --short").out()).matches("v4\\.2\\.0\\+pintle\\.\\d+\\.\\d+\\.\\d+(-SNAPSHOT)?\n");
        assertThat(run("version").out()).startsWith("version.BuildInfo{Version:\"v4.2.0+pintle.");
    }

    private Program.Result run(String command) {
        return InProcess.PINTLE.run(Program.Call.in(folder.path(), List.of(command.split(" ", -1))));
    }
}
