package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A chart named shop in a scratch folder, whose suites are written one at a time. */
final class TestedChart extends Workspace {
    static final String SUITE = "shop/tests/a_test.yaml";
    static final String SNAPSHOTS = "shop/tests/__snapshot__/a_test.yaml.snap";

    final List<String> warnings = new ArrayList<>();

    TestedChart() {
        write("shop/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
    }

    void template(String name, String text) {
        write("shop/templates/" + name, text);
    }

    UnitTests.Builder options() {
        return UnitTests.builder()
                .workingFolder(path("."))
                .environment(environment())
                .listener(new UnitTests.Listener() {
                    @Override
                    public void warned(String message) {
                        warnings.add(message);
                    }
                });
    }

    UnitTestReport run(String suite) {
        return run(suite, options());
    }

    UnitTestReport run(String suite, UnitTests.Builder options) {
        write(SUITE, suite);
        return options.build().run(Path.of("shop"));
    }

    /** Everything that went wrong, which is empty if all has passed. */
    static String problems(UnitTestReport report) {
        return Stream.concat(
                        report.charts().stream().flatMap(chart -> chart.error().stream()),
                        report.tests().stream()
                                .filter(test -> test.outcome().isFailure())
                                .map(test -> test.name() + "\n" + test.details()))
                .collect(Collectors.joining("\n"));
    }

    void assertPasses(String suite) {
        assertPasses(suite, options());
    }

    void assertPasses(String suite, UnitTests.Builder options) {
        UnitTestReport report = run(suite, options);
        assertThat(problems(report)).isEmpty();
        assertThat(report.tests()).isNotEmpty().allMatch(test -> test.outcome() == TestOutcome.PASSED);
    }
}
