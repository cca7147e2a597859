package dev.pintle.chart.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replays the inputs that fuzzing starts from, and those with which it once found a fault. */
class FuzzInputsTest {
    @ParameterizedTest
    @EnumSource
    void eachInputIsAcceptedOrRefusedAsItsNameSays(FuzzTarget target) throws IOException {
        try (Stream<Path> files =
                Files.list(Path.of("src/test/resources/fuzz", target.name().toLowerCase(Locale.ROOT)))) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(target.accepts(Files.readAllBytes(file)))
                            .isEqualTo(!file.toString().endsWith(".refused")));
        }
    }
}
