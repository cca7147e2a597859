package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

/** How suites are found, read and rendered. */
class UnitTestsTest {
    private static final String IS_POD = "tests: [{it: t, asserts: [{isKind: {of: Pod}}]}]\n";

    @AutoClose
    private final TestedChart chart = new TestedChart();

    @Test
    void aFailureNamesTheSuitesLineAndTheTemplates() {
        chart.template("_a.tpl", "{{- define \"labels\" -}}\nteam: a\ntier: {{ .Values.tier }}\n{{- end }}");
        chart.template("pod.yaml", "kind: Pod\nlabels:\n  {{- include \"labels\" . | nindent 2 }}\n");
        AssertionFailure failure = chart.run("""
                tests:
                  - set: {tier: db}
                    asserts:
                      - equal: {path: labels, value: {team: a, tier: web}}
                """).tests().get(0).failures().get(0);

        assertThat(failure.location().withoutColumn()).isEqualTo("shop/tests/a_test.yaml:4");
        assertThat(failure.diff()).endsWith(" team: a\n-tier: web\n+tier: db");
        assertThat(failure.toString())
                .contains("Written by:\tshop/templates/_a.tpl:3", "Called from:\tshop/templates/pod.yaml:3");
    }

    @Test
    void theDefaultsAreThePluginsAndNothingLeaks() {
        chart.write("shop/values.yaml", "seen: {}");
        chart.template("a.yaml", """
                is: {{ .Release.Name }} {{ .Release.Namespace }} {{ .Release.Revision }} {{ .Capabilities.KubeVersion.Minor }} \
                {{ len .Capabilities.APIVersions }} {{ .Chart.Version }} {{ len .Values.seen }}
                {{ $_ := set .Values.seen "a" 1 }}
                """);
        chart.assertPasses("""
                tests:
                  - release: {name: a, namespace: b, revision: 2}
                    capabilities: {minorVersion: 31, apiVersions: [a/v1]}
                    chart: {version: 2.0.0}
                    asserts: [{equal: {path: is, value: a b 2 31 1 2.0.0 0}}]
                  - asserts: [{equal: {path: is, value: RELEASE-NAME NAMESPACE 0 20 0 1.0.0 0}}]
                """, chart.options().threads(1));
    }

    @Test
    void valuesAreLaidInOrder() {
        chart.template("a.yaml", "all: {{ toJson .Values.v }}");
        chart.write("shop/tests/suite.yaml", "v: {a: 1, b: 1, c: 1, d: 1, e: 1}");
        chart.write("given.yaml", "v: {b: 2, c: 2, d: 2, e: 2}");
        chart.write("shop/tests/test.yaml", "v: {c: 3, d: 3, e: 3}");
        chart.assertPasses("""
                values: [suite.yaml]
                set: {v.d: 4, v.e: 4}
                tests:
                  - values: [test.yaml]
                    set: {v.e: 5, "v.f[1].g": 6, "v.[h.i]": 7}
                    asserts: [{equal: {path: all, value: {a: 1, b: 2, c: 3, d: 4, e: 5, f: [null, {g: 6}], h.i: 7}}}]
                """, chart.options().values("given.yaml"));
    }

    @Test
    void documentsAreSelected() {
        chart.template("a.yaml", "{kind: Pod, n: 0}\n---\n---\n{kind: Job, n: 1}\n---\n{kind: Job, n: 2}\n");
        chart.assertPasses("""
                tests:
                  - {documentIndex: 1, asserts: [{equal: {path: n, value: 1}}]}
                  - {documentSelector: {path: n, value: 0}, asserts: [{isKind: {of: Pod}}]}
                  - {documentSelector: {path: kind, value: Job, matchMany: true}, asserts: [{hasDocuments: {count: 2, filterAware: true}}]}
                """);
        assertThat(TestedChart.problems(chart.run("""
                tests:
                  - {documentSelector: {path: kind, value: Job}, asserts: [{exists: {path: n}}]}
                  - {documentSelector: {path: kind, value: Role}, asserts: [{exists: {path: n}}]}
                """))).contains("multiple indexes found", "document not found");
    }

    @Test
    void lookupFindsTheFakeClustersObjects() {
        chart.template(
                "a.yaml",
                "found: {{ (lookup \"v1\" \"Secret\" \"ns\" \"db\").data.a }}\nall: {{ len (lookup \"v1\" \"Secret\" \"\" \"\").items }}");
        chart.assertPasses("""
                kubernetesProvider:
                  scheme: {v1/Secret: {gvr: {version: v1, resource: secrets}, namespaced: true}}
                  objects: [{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: ns}, data: {a: b}}]
                tests:
                  - kubernetesProvider: {objects: [{apiVersion: v1, kind: Secret, metadata: {name: c, namespace: d}}]}
                    asserts: [{equal: {path: "", value: {found: b, all: 2}}}]
                """);
    }

    @Test
    void aPostRendererChangesTheOutput() {
        chart.template("a.yaml", "kind: Job");
        chart.writeExecutable(
                "pod.sh",
                "#!/bin/sh\nwhile read -r line; do [ \"$line\" = 'kind: Job' ] && echo \"kind: $1\" || echo \"$line\"; done\n");
        chart.assertPasses("postRenderer: {cmd: ./pod.sh, args: [Pod]}\ntemplates: [a.yaml]\n" + IS_POD);
        assertThat(TestedChart.problems(chart.run("postRenderer: {cmd: ./absent}\n" + IS_POD)))
                .contains("unable to find binary at ./absent");
    }

    @Test
    void subchartsAndTemplatedSuitesRun() {
        chart.template("a.yaml", "kind: Pod");
        chart.write("shop/charts/db/Chart.yaml", "{apiVersion: v2, name: db, version: 1.0.0}");
        chart.write("shop/charts/db/templates/a.yaml", "kind: {{ .Values.kind }}{{ .Values.global.end }}");
        chart.write("shop/charts/db/tests/a_test.yaml", "suite: sub\nset: {kind: Po, global.end: d}\n" + IS_POD);
        chart.write("shop/made/Chart.yaml", "{apiVersion: v2, name: made, version: 1.0.0}");
        chart.write(
                "shop/made/templates/a.yaml",
                "{{ range list 1 2 }}\n---\nsuite: made {{ . }}\ntemplates: [a.yaml]\n" + IS_POD + "{{ end }}");
        String own = "suite: own\ntemplates: [a.yaml]\n" + IS_POD;

        UnitTestReport report = chart.run(own, chart.options().chartTestsPath("made"));
        assertThat(TestedChart.problems(report)).isEmpty();
        assertThat(report.suites()).map(SuiteResult::name).containsExactly("own", "made 1", "made 2", "sub");
        assertThat(chart.run(own, chart.options().subcharts(false)).suites()).hasSize(1);
    }

    @Test
    void aSchemaFindsItsPartsInTheChartsFolder() {
        chart.template("a.yaml", "kind: Pod");
        chart.write("shop/.helmignore", "schemas/");
        chart.write(
                "shop/values.schema.json",
                "{\"$id\": \"https://example.invalid/shop/values.schema.json\", \"properties\": {\"n\": {\"$ref\": \"schemas/n.json\"}}}");
        chart.write("shop/schemas/n.json", "{\"type\": \"integer\"}");
        String suite = "tests: [{set: {n: a}, asserts: [{failedTemplate: {errorPattern: want integer}}]}]";
        chart.assertPasses(suite);
        assertThat(chart.run(suite, chart.options().validateSchema(false)).passed())
                .isFalse();
    }

    @Test
    void aSchemaThatCannotBeFetchedFailsEachTestAndIsAskedForOnce() {
        chart.template("a.yaml", "kind: Pod");
        chart.write("shop/values.schema.json", "{\"$ref\": \"https://example.invalid/a.json\"}");
        List<URI> asked = new CopyOnWriteArrayList<>();
        UnitTestReport report =
                chart.run(IS_POD + "---\n" + IS_POD, chart.options().schemaFetcher(uri -> {
                    asked.add(uri);
                    throw new IOException("no route");
                }));
        assertThat(report.tests())
                .hasSize(2)
                .allMatch(test ->
                        test.outcome() == TestOutcome.ERRORED && test.message().contains("no route"));
        assertThat(asked).hasSize(1);
    }

    @Test
    void theKeysOfOneRenderDiffer() {
        chart.template("a.yaml", "same: {{ eq (bcrypt \"a\") (bcrypt \"a\") }}");
        chart.assertPasses("tests: [{asserts: [{equal: {path: same, value: false}}]}]");
    }

    @Test
    void resultsKeepTheirOrderAndFailFastStops() {
        chart.template("a.yaml", "n: {{ .Values.n }}");
        String suite = IntStream.range(0, 60)
                .mapToObj(n ->
                        "  - {it: '" + n + "', set: {n: " + n + "}, asserts: [{lessOrEqual: {path: n, value: 9}}]}\n")
                .collect(Collectors.joining("", "tests:\n", ""));
        assertThat(chart.run(suite, chart.options().threads(8)).tests())
                .map(test -> Integer.valueOf(test.name()))
                .hasSize(60)
                .isSorted();
        assertThat(chart.run(suite, chart.options().threads(8).failFast(true)).tests())
                .hasSize(11);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tests: [{asserts: [{equal: {path: a, vaule: 1}}]}] | a_test.yaml:1: field vaule not found; did you mean value?
            tests: [{sett: {}, asserts: [{exists: {}}]}]       | field sett not found; did you mean set?
            tests: [{asserts: [{equals: {}}]}]                 | Assertion type `equals` is invalid; did you mean equal?
            tests: [{it: a}]                                   | no asserts found
            tests: {it: a}                                     | tests must be a list
            tests: [                                           | a_test.yaml:
            {snapshotId: ../a, tests: [{asserts: [{exists: {}}]}]} | may have no slash
            tests: [{set: {a..b: 1}, asserts: [{exists: {}}]}] | invalid key in set
            tests: &a [{set: {a: *a}, asserts: [{exists: {}}]}] | limit
            """)
    void aBadSuiteStopsItsChart(String suite, String error) {
        assertThat(chart.run(suite, chart.options().strict(true))
                        .charts()
                        .get(0)
                        .error()
                        .orElseThrow())
                .contains(error);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsFilesAsWindowsSavesThem(String charset) {
        chart.template("a.yaml", "text: {{ .Values.text | quote }}");
        Map.of(
                        TestedChart.SUITE,
                        "---\nvalues: [v.yaml]\ntests:\n- it: grüß\n  asserts:\n  - matchSnapshot: {}\n  - equal:\n      path: text\n      value: |\n        世界\n",
                        "shop/tests/v.yaml",
                        "text: |\n  世界\n",
                        TestedChart.SNAPSHOTS,
                        "grüß:\n  1: |\n    text: |\n      世界\n")
                .forEach((name, text) ->
                        chart.write(name, ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(Charset.forName(charset))));
        UnitTestReport report = chart.options().build().run(Path.of("shop"));
        assertThat(TestedChart.problems(report)).isEmpty();
        assertThat(report.snapshots()).isEqualTo(new SuiteResult.Snapshots(1, 0, 0, 0));
    }

    @Test
    void theSecretsOfAGivenFileAreMasked() {
        chart.template("a.yaml", "url: db://{{ .Values.password }}\ndata: {{ b64enc .Values.password }}");
        chart.write("prod.yaml", "password: correct-horse-42");
        UnitTestReport report = chart.run(
                "tests: [{asserts: [{equal: {path: '', value: {}}}]}]",
                chart.options().values("prod.yaml"));
        assertThat(TestedChart.problems(report) + report.toXml(UnitTestReport.Format.JUNIT))
                .contains("db://")
                .doesNotContain("correct-horse", "Y29ycmVjdC1o");
    }

    @Test
    void watchRunsAgainAfterAChange() throws InterruptedException {
        chart.template("a.yaml", "kind: Pod");
        chart.write(TestedChart.SUITE, IS_POD);
        BlockingQueue<UnitTestReport> reports = new LinkedBlockingQueue<>();
        ExecutorService thread = Executors.newSingleThreadExecutor();
        try {
            thread.execute(() -> assertThatThrownBy(
                            () -> chart.options().build().watch(List.of(Path.of("shop")), reports::add))
                    .isInstanceOf(CancellationException.class));
            assertThat(reports.poll(1, TimeUnit.MINUTES).passed()).isTrue();
            chart.template("a.yaml", "kind: Service");
            assertThat(reports.poll(1, TimeUnit.MINUTES).passed()).isFalse();
        } finally {
            thread.shutdownNow();
        }
        assertThat(thread.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"JUNIT, testcase", "NUNIT, test-case", "XUNIT, test", "SONAR, testCase"})
    void reportsAreWellFormedWhateverTheNames(UnitTestReport.Format format, String element) throws Exception {
        chart.template("a.yaml", "kind: \"]]><&\\e\"");
        String xml = chart.run("""
                suite: "<a & \\"b\\"> \\0"
                tests:
                  - {it: "\\e]]>", asserts: [{isKind: {of: Pod}}]}
                  - {skip: {reason: <later>}, asserts: [{isKind: {of: Pod}}]}
                  - {asserts: [{exists: {path: kind}}]}
                """).toXml(format);
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(new InputSource(new StringReader(xml)))
                        .getElementsByTagName(element)
                        .getLength())
                .isEqualTo(3);
    }

    @Test
    void lessCommonFormsOfThePluginHold() {
        chart.template("a.yaml", """
        labels: {example.com/team: a, a/b: c}
        files: {a: "\\none  \\ntwo"}
        {{ if .Values.broken }}{{ fail "\\n\\nCHECKS:\\n  no name" }}{{ end }}
        """);
        chart.assertPasses("""
        tests:
          - asserts:
              - equal: {path: 'labels.[example.com/team]', value: a}
              - equal: {path: 'labels.a\\/b', value: c}
              - equal: {path: files, value: {a: "one\\ntwo"}}
              - isNotSubset: {path: absent, content: text}
          - set: {broken: true}
            asserts: [{failedTemplate: {errorMessage: "CHECKS:\\n  no name"}}]
        """);
    }

    @Test
    void aSubsetNeedsItsContent() {
        chart.template("a.yaml", "labels: {a: b}");
        assertThat(TestedChart.problems(chart.run("tests: [{asserts: [{isSubset: {path: labels, value: {a: c}}}]}]")))
                .contains("expected field 'content' to be a map");
    }
}
