package dev.pintle.testbed.twins;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A difference that is planted in Helm's own work is noticed. */
class TwinsIT {
    private static final Map<String, String> CHART = Map.of(
            "c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}",
            "c/templates/m.yaml",
                    "{apiVersion: v1, kind: ConfigMap, metadata: {name: m}, data: {k: v{{ .Values.k }}}}");

    private final Program helm = Programs.helm();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --set=k=2           | configmaps/m data.k = "v2"
            --set=unused=2      | secrets/r.v1 data.release.config.unused = 2
            --server-side=false | configmaps/m metadata.managedFields.helm/Update
            --labels=a=b        | secrets/r.v1 metadata.labels.a = "b"
            --output=json       | standard output
            """)
    void inWhatACommandDoes(String flag, String report) {
        Program candidate = call -> helm.run(new Program.Call(
                call.folder(),
                Stream.concat(call.arguments().stream(), Stream.of(flag)).toList(),
                call.environment(),
                call.input()));
        assertNoticed(candidate, "$ install r c", report);
    }

    @Test
    void inTheExitCode() {
        assertNoticed(
                altered(result -> new Program.Result(2, result.out(), result.err())),
                "$ uninstall r\n! not found",
                "exit code");
    }

    @Test
    void inTheErrorPhrase() {
        assertNoticed(
                altered(result -> new Program.Result(result.exit(), result.out(), "Error: no")),
                "$ uninstall r\n! not found",
                "standard error of the candidate");
    }

    @Test
    void inOneByteOfAReading() {
        assertNoticed(
                altered(result -> new Program.Result(0, result.out().replace("\t", " \t"), "")),
                "= list",
                "standard output");
    }

    @Test
    void inWhatAScenarioExpectsOfHelm() {
        assertNoticed(helm, "$ install r c\n- configmaps/m data.k", "Helm left configmaps/m data.k");
    }

    private Program altered(UnaryOperator<Program.Result> change) {
        return call -> change.apply(helm.run(call));
    }

    private static void assertNoticed(Program candidate, String steps, String report) {
        Twins twins = new Twins(candidate, ClusterWorld::pair, CHART);
        Scenario scenario = Scenario.parse("== planted\n" + steps).get(0);
        assertThatThrownBy(() -> twins.play(scenario)).hasMessageContaining(report);
    }
}
