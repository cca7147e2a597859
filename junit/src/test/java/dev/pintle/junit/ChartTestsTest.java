package dev.pintle.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.Workspace;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class ChartTestsTest {
    @AutoClose
    private final Workspace work = new Workspace();

    @BeforeEach
    void writeChart() {
        work.write("a b/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
        work.write("a b/templates/a.yaml", "kind: Pod\n");
    }

    @Test
    void eachOutcomeBecomesJUnits() throws Throwable {
        work.write("a b/tests/a_test.yaml", """
                suite: pods
                tests:
                  - {it: passes, asserts: [{isKind: {of: Pod}}]}
                  - {it: fails, asserts: [{isKind: {of: Job}}]}
                  - {it: waits, skip: {reason: not yet}, asserts: [{isKind: {of: Job}}]}
                  - {values: [absent.yaml], asserts: [{isKind: {of: Pod}}]}
                """);
        DynamicContainer suite =
                (DynamicContainer) ChartTests.of(work.path("a b")).findFirst().orElseThrow();
        List<DynamicTest> tests =
                suite.getChildren().map(DynamicTest.class::cast).toList();

        assertThat(suite.getDisplayName()).isEqualTo("pods");
        assertThat(tests).map(DynamicTest::getDisplayName).startsWith("passes", "fails", "waits");
        assertThat(tests.get(1).getTestSourceUri().orElseThrow().toString()).endsWith("a%20b/tests/a_test.yaml?line=4");
        tests.get(0).getExecutable().execute();
        assertThatThrownBy(tests.get(1).getExecutable()::execute)
                .hasMessageContaining("templates/a.yaml:1")
                .isInstanceOfSatisfying(
                        AssertionFailedError.class,
                        error -> assertThat(error.getActual().getValue()).isEqualTo("Pod"));
        assertThatThrownBy(tests.get(2).getExecutable()::execute)
                .isInstanceOf(TestAbortedException.class)
                .hasMessage("not yet");
        assertThatThrownBy(tests.get(3).getExecutable()::execute).hasMessageContaining("absent.yaml");
    }

    @Test
    void aChartWithNoUsableSuiteFails() {
        assertThatThrownBy(() -> ChartTests.of(work.path("a b"))).hasMessageContaining("no suite was found");
        work.write("a b/tests/a_test.yaml", "suite: empty");
        assertThatThrownBy(() -> ChartTests.of(work.path("a b"))).hasMessageContaining("a_test.yaml:1: no tests found");
    }
}
