package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The data that lint returns, and the archives and limits that a recorded case cannot express. */
class LinterTest {
    private static final String METADATA = "{apiVersion: v2, name: c, version: 1.0.0, icon: 'a:b'}";

    private final Scratch folder = new Scratch();
    private final Linter.Builder linter = Linter.builder().workingFolder(folder.path());

    @AfterEach
    void removeFolder() {
        folder.close();
    }

    @Test
    void aFindingPointsIntoTheTemplate() {
        chart("c", "templates/a.yaml", "{{ repeat 5 \"\\n\" }}\nkind: Role\nmetadata: {name: é/a}");
        LintReport report = lint("c").get(0);
        assertThat(report.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(Finding.Severity.WARNING);
            assertThat(finding.path()).isEqualTo("templates/a.yaml");
            assertThat(finding.message()).endsWith("\"é/a\": may not contain '/'");
            assertThat(finding.location()).contains(new Location("c/templates/a.yaml", 2, 1));
        });
        assertThat(report.failsAt(Finding.Severity.WARNING)).isTrue();
        assertThat(report.failsAt(Finding.Severity.ERROR)).isFalse();
    }

    @Test
    void anArchiveIsLintedAsIfUnpacked() throws IOException {
        archive(
                "c.tgz",
                "Chart.yaml",
                METADATA.replace("}", ", dependencies: [{name: s}]}"),
                "values.yaml",
                "",
                ".helmignore",
                "old/",
                "templates/a.b",
                "",
                "templates/a/b.c",
                "",
                "templates/old/a.d",
                "");
        assertThat(lint("c.tgz").get(0).findings())
                .map(Finding::path)
                .containsExactly(
                        "templates/a/b.c",
                        "templates/a.b",
                        folder.path().resolve("c.tgz").toString());
    }

    @Test
    void whatIsNoChartIsRefused() throws IOException {
        archive("nameless.tgz", "Chart.yaml", "version: 1.0.0");
        folder.write("text.tgz", "this is not an archive");
        assertThat(lint("nameless.tgz", "text.tgz"))
                .map(report -> report.refusal().orElseThrow())
                .containsExactly(
                        "unable to extract tarball: chart name not specified",
                        "unable to extract tarball: gzip: invalid header");
    }

    @Test
    void subchartsFollowTheChartsThatWereAskedFor() throws IOException {
        chart("c", "charts/b/Chart.yaml", METADATA);
        chart("d", "charts/README.md", "");
        archive("c/charts/a.tgz", "Chart.yaml", METADATA);
        linter.subcharts(true);
        assertThat(lint("c", "d"))
                .map(LintReport::chart)
                .containsExactly(Path.of("c"), Path.of("d"), Path.of("c/charts/a.tgz"), Path.of("c/charts/b"));
    }

    @Test
    void callsShareNoValues() {
        chart("c", "templates/a.yaml", " # {{ .Values.image }}");
        chart("d", "values.yaml", "image: {tag: 1}");
        Linter shared =
                linter.values(Values.builder().set("image.name=web").build()).build();
        assertThat(shared.lint(List.of(Path.of("d")))).hasSize(1);
        assertThat(shared.lint(List.of(Path.of("c"))).get(0).findings().get(0).message())
                .contains("map[name:web]");
    }

    @Test
    void runawayRecursionSpoilsOnlyItsOwnReport() {
        chart("template", "templates/a.yaml", "{{ tpl .Values.a . }}");
        folder.write("template/values.yaml", "a: '{{ tpl .Values.a . }}'");
        chart("schema", "values.schema.json", "{\"$ref\": \"#\"}");
        chart("sound", "templates/a.yaml", "");
        assertThat(lint("template", "schema", "sound"))
                .allMatch(report -> report.refusal().isEmpty())
                .map(report -> report.failsAt(Finding.Severity.ERROR))
                .containsExactly(true, true, false);
    }

    private List<LintReport> lint(String... charts) {
        return linter.build().lint(Stream.of(charts).map(Path::of).toList());
    }

    private void chart(String name, String file, String content) {
        folder.write(name + "/Chart.yaml", METADATA);
        folder.write(name + "/values.yaml", "");
        folder.write(name + "/" + file, content);
    }

    private void archive(String name, String... namesAndContents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (int i = 0; i < namesAndContents.length; i += 2) {
                byte[] content = namesAndContents[i + 1].getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry("c/" + namesAndContents[i]);
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        folder.write(name, bytes.toByteArray());
    }
}
