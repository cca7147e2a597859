package dev.pintle.cli.command.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Program;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnittestCommandTest {
    private static final String FAILING = """
            suite: "odd\\e[2J"
            templates: [service.yaml]
            tests:
              - {it: fails, asserts: [{isKind: {of: Pod}}]}
              - {it: errs, values: [absent.yaml], asserts: [{isKind: {of: Pod}}]}
              - {it: waits, skip: {reason: later}, asserts: [{isKind: {of: Pod}}]}
            """;

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void createChart() {
        work.pintle("create shop");
    }

    @Test
    void aNewChartPassesAndItsSuiteIsNotPackaged() {
        assertThat(work.pintle("unittest shop --strict").out())
                .startsWith("\n### Chart [ shop ] shop\n\n PASS  the workload\tshop/tests/chart_test.yaml\n")
                .contains(
                        "Charts:      1 passed, 1 total\nTest Suites: 2 passed, 2 total\nTests:       4 passed, 4 total\nSnapshot:    0 passed, 0 total\nTime:        ");
        work.write("shop/templates/files.yaml", "files: {{ len (.Files.Glob \"tests/*\") }}");
        assertThat(work.pintle("template shop").out()).contains("files: 0", "test-connection");
    }

    @Test
    void failuresAreCountedAndReported() {
        work.write("shop/tests/odd_test.yaml", FAILING);
        Program.Result result = run("unittest shop -o out/report.xml -t junit");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out())
                .doesNotContain("\033")
                .contains(
                        " FAIL  odd",
                        "\t- fails\n\n\t\t- asserts[0] `isKind` fail\n",
                        "Tests:       2 failed, 1 errored, 4 passed, 1 skipped, 7 total\n");
        assertThat(work.read("out/report.xml")).contains("<testsuites", "<failure");
        assertThat(run("unittest shop -q -f tests/odd* --color").out())
                .contains("\033[31m1 failed\033[0m, 0 passed, 1 total\nSnapshot");
    }

    @Test
    void aRunThatFindsNoSuiteSaysSo() {
        assertThat(work.pintle("unittest shop -f specs/*.yaml").err())
                .contains("no suite was found in shop: no file matches specs/*.yaml");
    }

    @Test
    void coverageHasAFloor() {
        assertThat(work.pintle("unittest shop --fail-under 10 --coverage-file c.html")
                        .out())
                .contains("shop/templates/hpa.yaml", "  shop.fullname", "Coverage:    ");
        assertThat(work.read("c.html")).startsWith("<!doctype html>");
        assertThat(work.refusal("unittest shop --fail-under 99.5")).contains("which is under 99.5%");
    }

    @Test
    void theOtherFlagsTakeEffect() throws IOException {
        work.write(
                "shop/tests/chart_test.yaml", "{templates: [service.yaml], tests: [{asserts: [{matchSnapshot: {}}]}]}");
        work.write("port.yaml", "service: {port: 81}");
        assertThat(work.pintle("unittest shop --max-workers 3").err()).contains("Snapshots written: 1");
        assertThat(work.refusal("unittest shop -v port.yaml --parallel=false")).contains("-u updates");
        work.write("real.xml", "");
        Files.createSymbolicLink(work.path("link.xml"), work.path("real.xml"));
        work.pintle("unittest shop -v port.yaml -u -d -o link.xml");
        assertThat(work.read(".debug/shop/templates/service.yaml")).contains("port: 81");
        assertThat(work.read("real.xml")).contains("<assemblies");
    }

    @Test
    void badInputIsNamed() {
        assertThat(run("unittest absent").out())
                .contains("### Error: ", "absent", "Charts:      1 failed, 1 errored, 0 passed, 1 total");
        assertThat(work.refusal("unittest shop -t tap")).contains("JUnit, NUnit, XUnit or Sonar");
        assertThat(work.refusal("unittest shop --fail-under 101")).contains("from 0 to 100");
        assertThat(work.refusal("unittest shop --coverage-format html")).contains("needs --coverage-file");
    }

    @Test
    void anInstalledPluginWins() {
        work.write("plugins/unittest/plugin.yaml", "{name: unittest, version: 1.0.0, command: echo plugin}");
        work.set("HELM_PLUGINS", work.path("plugins").toString());
        assertThat(work.pintle("unittest shop").out()).isEqualTo("plugin shop\n");
    }

    private Program.Result run(String command) {
        return work.run(InProcess.PINTLE, command, "");
    }

    @Test
    void anArchiveIsTestedWithSuitesBesideIt() {
        work.pintle("package shop");
        assertThat(work.pintle("unittest shop-0.1.0.tgz -f ../shop/tests/*_test.yaml")
                        .out())
                .contains("4 passed, 4 total");
    }

    @Test
    void noReportReplacesAnotherOrALink() throws IOException {
        assertThat(work.refusal("unittest shop -o a.xml --coverage-file ./a.xml"))
                .contains("name the same file");
        Files.createSymbolicLink(work.path("link.xml"), work.path("new.xml"));
        work.pintle("unittest shop -o link.xml");
        assertThat(work.read("new.xml")).contains("<assemblies");
    }
}
