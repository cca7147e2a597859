package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.twins.FileSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** With {@code -Dpintle.corpus=FOLDER}: every archive below it is shown, linted and packaged as by Helm. */
class RealChartsIT {
    @TestFactory
    Stream<DynamicTest> charts() throws IOException {
        String corpus = System.getProperty("pintle.corpus", "");
        assumeFalse(corpus.isEmpty(), "-Dpintle.corpus names no folder of charts");
        try (Stream<Path> files = Files.walk(Path.of(corpus).toAbsolutePath())) {
            return files.filter(file -> file.toString().endsWith(".tgz")).sorted().toList().stream()
                    .map(archive ->
                            DynamicTest.dynamicTest(archive.getFileName().toString(), () -> compare(archive)));
        }
    }

    private static void compare(Path file) throws IOException {
        try (Workspace work = new Workspace()) {
            ChartArchive archive = ChartArchive.read(file);
            Path folder = archive.unpackIn(work.path("in"));
            // Helm lists subcharts' CRDs, and some findings, in random order.
            assertThat(new String(archive.load().show(Chart.Part.ALL), UTF_8)
                            .lines()
                            .sorted()
                            .toList())
                    .isEqualTo(work.helm("show all " + file)
                            .text()
                            .lines()
                            .sorted()
                            .toList());

            LintReport report = Linter.builder().build().lint(List.of(folder)).get(0);
            Program.Result lint = work.run(Programs.helm(), "lint --strict " + folder, "");
            assertThat(report.failsAt(Finding.Severity.WARNING)).isEqualTo(lint.failed());
            assertThat(report.findings().stream()
                            .flatMap(finding -> finding.toString().lines())
                            .filter(line -> !line.isEmpty()))
                    .containsExactlyInAnyOrderElementsOf(lint.text()
                            .lines()
                            .filter(line -> !line.matches("|==> Linting .*|1 chart\\(s\\) linted.*"))
                            .toList());

            work.helm("package " + folder);
            assertThat(FileSnapshot.entries(ChartArchive.of(Chart.load(folder)).toBytes()))
                    .isEqualTo(FileSnapshot.entries(Files.readAllBytes(work.path(archive.fileName()))));
        }
    }
}
