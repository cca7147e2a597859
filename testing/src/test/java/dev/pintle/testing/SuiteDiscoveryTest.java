package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which suites run. One that is passed over fails nothing, so it has to be found. */
class SuiteDiscoveryTest {
    private static final String IS_POD = "templates: [a.yaml]\ntests: [{asserts: [{isKind: {of: Pod}}]}]\n";

    @AutoClose
    private final TestedChart chart = new TestedChart();

    @BeforeEach
    void writeAChartWithASubchart() {
        chart.write(
                "shop/Chart.yaml",
                "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{name: db, version: 1.0.0, condition: db.enabled}]}");
        chart.template("a.yaml", "kind: Pod");
        chart.write(TestedChart.SUITE, "suite: own\n" + IS_POD);
        chart.write("shop/charts/db/Chart.yaml", "{apiVersion: v2, name: db, version: 1.0.0}");
        chart.write("shop/charts/db/templates/a.yaml", "kind: Job");
        chart.write(
                "shop/charts/db/tests/a_test.yaml",
                "suite: sub\nset: {enabled: true}\n" + IS_POD.replace("Pod", "Job"));
    }

    private UnitTestReport run(UnitTests.Builder options, String folder) {
        UnitTestReport report = options.build().run(Path.of(folder));
        assertThat(TestedChart.problems(report)).isEmpty();
        return report;
    }

    @ParameterizedTest
    @CsvSource({
        "shop, shop/tests/a_test.yaml, own",
        "./shop, shop/tests/*_test.yaml, own",
        "shop, shop/charts/db/tests/*, sub"
    })
    void aPatternMayNameTheChartsFolder(String folder, String pattern, String suite) {
        assertThat(run(chart.options().files(pattern), folder).suites())
                .map(SuiteResult::name)
                .containsExactly(suite);
    }

    @Test
    void onlyTheParentTurnsASubchartsSuitesOff() {
        chart.write("shop/charts/db/values.yaml", "enabled: false");
        assertThat(run(chart.options(), "shop").suites()).map(SuiteResult::name).containsExactly("own", "sub");
        chart.write("shop/values.yaml", "db: {enabled: false}");
        assertThat(run(chart.options(), "shop").suites()).map(SuiteResult::name).containsExactly("own");
    }

    @Test
    void whatFindsNothingIsNamed() {
        chart.write("shop/tests/b_test.yaml", "# later");
        run(chart.options().files("tests/*_test.yaml").files("tset/*").chartTestsPath("made"), "shop");
        assertThat(chart.warnings)
                .containsExactly(
                        "no file in shop matches tset/*",
                        "there is no chart of suites at shop/made",
                        "shop/tests/b_test.yaml has no suite in it");
    }
}
