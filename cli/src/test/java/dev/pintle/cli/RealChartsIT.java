package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.pintle.chart.ChartArchive;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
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

    private static void compare(Path archive) throws IOException {
        Program helm = Programs.helm();
        try (Desk desk = new Desk()) {
            ChartArchive chart = ChartArchive.read(archive);
            Path folder = chart.unpackIn(desk.path("in"));
            for (String command : List.of("show all " + archive, "lint --strict " + folder)) {
                Program.Result helms = desk.run(helm, command, "");
                Program.Result pintles = desk.run(InProcess.PINTLE, command, "");
                assertThat(pintles.exit()).as(command).isEqualTo(helms.exit());
                // Helm lists subcharts' CRDs, and some findings, in random order.
                assertThat(pintles.out().lines().sorted().toList())
                        .as(command)
                        .isEqualTo(helms.out().lines().sorted().toList());
            }
            desk.succeed(helm, "package " + folder + " -d helm");
            desk.pintle("package " + folder + " -d pintle");
            assertThat(FileSnapshot.entries(Files.readAllBytes(desk.path("pintle/" + chart.fileName()))))
                    .isEqualTo(FileSnapshot.entries(Files.readAllBytes(desk.path("helm/" + chart.fileName()))));
        }
    }
}
