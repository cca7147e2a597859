package dev.pintle.cli;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.twins.ClusterWorld;
import dev.pintle.testbed.twins.Twins;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** After the same steps, Helm and Pintle have printed the same and left the same in the cluster. */
class ClusterScenariosIT {
    private static final Path FOLDER = Path.of("src/test/resources/cluster");

    /** {@code -Dpintle.seat=helm} gives Helm both seats, which tells a faulty scenario from a fault in Pintle. */
    static Twins twins() {
        boolean helmAlone = System.getProperty("pintle.seat", "").equals("helm");
        return new Twins(
                helmAlone ? Programs.helm() : InProcess.PINTLE,
                ClusterWorld::pair,
                Twins.filesIn(FOLDER.resolve("charts")));
    }

    @TestFactory
    Stream<DynamicTest> scenarios() {
        return twins().testsIn(FOLDER);
    }
}
