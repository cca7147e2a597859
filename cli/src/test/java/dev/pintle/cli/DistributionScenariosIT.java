package dev.pintle.cli;

import dev.pintle.testbed.twins.FileWorld;
import dev.pintle.testbed.twins.Twins;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** After the same steps, Helm and Pintle have printed the same and left the same files. */
class DistributionScenariosIT {
    private static final Path FOLDER = Path.of("src/test/resources/distribution");

    @TestFactory
    Stream<DynamicTest> scenarios() {
        return new Twins(InProcess.PINTLE, FileWorld::pair, Twins.filesIn(FOLDER.resolve("charts"))).testsIn(FOLDER);
    }
}
