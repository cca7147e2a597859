package dev.pintle.cli;

import dev.pintle.testbed.CommandCases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;

/** Command lines, and what real Helm printed for them. These run with no Helm installed. */
class RecordedCommandsTest {
    @TestFactory
    Stream<DynamicContainer> commands() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/commands"))) {
            return files.sorted().toList().stream()
                    .map(file -> DynamicContainer.dynamicContainer(
                            file.toString(), CommandCases.tests(file, InProcess.PINTLE)));
        }
    }
}
