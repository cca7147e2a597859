package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testing.internal.check.AssertionType;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each assertion, once where it holds and once where it does not. */
class AssertionsTest {
    /** The type, the options with which it holds, and those with which it fails. */
    private static final String CASES = """
            equal | path: spec.replicas, value: 3 | path: spec.replicas, value: "3"
            equal | path: data.word, value: hello, decodeBase64: true | path: data.word, value: hello
            equal | path: spec.flag, value: "yes" | path: spec.flag, value: true
            equal | path: spec.whole, value: 1 | path: spec.absent, value: null
            equal | path: "spec.ports[?(@.name=='b')].port", value: 81 | path: "spec.ports[*].port", value: 81
            notEqual | path: spec.absent, value: 3 | path: spec.replicas, value: 3
            matchRegex | path: kind, pattern: ^P | path: kind, pattern: ^od
            matchRegex | path: data.word, pattern: ell, decodeBase64: true | path: spec.replicas, pattern: "3"
            notMatchRegex | path: kind, pattern: ^od | path: kind, pattern: od
            equalRaw | value: "Visit us\\n" | value: Visit
            notEqualRaw | value: Visit | value: "Visit us\\n"
            matchRegexRaw | pattern: sit | pattern: ^sit
            notMatchRegexRaw | pattern: ^sit | pattern: sit
            contains | path: spec.ports, content: {name: a, port: 80} | path: spec.ports, content: {name: a}
            contains | path: spec.ports, content: {name: a}, any: true, count: 1 | path: spec.ports, content: {name: a}, any: true, count: 9876543210
            notContains | path: spec.ports, content: {name: a} | path: spec.ports, content: {name: a, port: 80}
            isSubset | path: spec, content: {replicas: 3, absent: null} | path: spec, content: {replicas: 4}
            isNotSubset | path: spec, content: {replicas: 4} | path: spec, content: {replicas: 3}
            exists | path: spec.nothing | path: spec.absent
            notExists | path: spec.absent | path: spec.nothing
            isNotNull | path: spec.replicas | path: spec.absent
            isNull | path: spec.absent | path: spec.replicas
            isNullOrEmpty | path: spec.nothing | path: spec.ports
            isNotNullOrEmpty | path: spec.ports | path: spec.nothing
            isEmpty | path: spec.nothing | path: spec.absent
            isNotEmpty | path: spec.absent | path: spec.nothing
            isType | path: spec.ports, type: "[]interface {}" | path: spec.replicas, type: float64
            isNotType | path: spec.replicas, type: string | path: spec.replicas, type: int
            greaterOrEqual | path: spec.replicas, value: 3 | path: spec.replicas, value: 4
            notGreaterOrEqual | path: spec.replicas, value: 4 | path: spec.replicas, value: 3
            lessOrEqual | path: spec.replicas, value: 3 | path: spec.replicas, value: 3.5
            notLessOrEqual | path: spec.replicas, value: 2 | path: spec.replicas, value: 3
            lengthEqual | path: spec.ports, count: 2 | path: spec.ports, count: 3
            lengthEqual | paths: [spec.ports, spec.two] | paths: [spec.ports, spec.one]
            notLengthEqual | path: spec.ports, count: 3 | path: spec.ports, count: 2
            isKind | of: Pod | of: Job
            isAPIVersion | of: v1 | of: v2
            hasDocuments | count: 1 | count: 2
            containsDocument | kind: Pod, apiVersion: v1, name: web | kind: Pod, apiVersion: v1, name: db
            matchSnapshot | path: kind | path: apiVersion
            matchSnapshot | matchRegex: {pattern: Pod} | notMatchRegex: {pattern: Pod}
            """;

    @AutoClose
    private final TestedChart chart = new TestedChart();

    @BeforeEach
    void writeChart() {
        chart.template("NOTES.txt", "{{ .Values.verb | default \"Visit\" }} us\n");
        chart.template("pod.yaml", """
                {{ if .Values.broken }}{{ fail "it is broken" }}{{ end }}
                apiVersion: v1
                kind: Pod
                metadata: {name: web}
                data: {word: aGVsbG8=}
                spec:
                  replicas: 3
                  flag: yes
                  whole: 1.0
                  nothing:
                  one: [1]
                  two: [1, 2]
                  ports: [{name: a, port: 80}, {name: b, port: 81}]
                """);
        chart.write(TestedChart.SNAPSHOTS, "t:\n  1: |\n    Pod\n");
    }

    static Stream<Arguments> cases() {
        return CASES.lines().map(line -> Arguments.of((Object[]) line.split(" \\| ", -1)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void holdsAndFails(String type, String holding, String failing) {
        String template = type.endsWith("Raw") ? "NOTES.txt" : "pod.yaml";
        assertThat(outcome(template, "", type + ": {" + holding + "}")).isEqualTo(TestOutcome.PASSED);
        assertThat(outcome(template, "", type + ": {" + failing + "}")).isEqualTo(TestOutcome.FAILED);
        assertThat(outcome(template, "", "not: true, " + type + ": {" + holding + "}"))
                .isEqualTo(TestOutcome.FAILED);
    }

    @Test
    void noTypeIsLeftOut() {
        Set<String> tried = cases().map(each -> (String) each.get()[0]).collect(Collectors.toSet());
        assertThat(AssertionType.names())
                .filteredOn(name -> !tried.contains(name))
                .containsExactly("failedTemplate", "matchSnapshotRaw", "notFailedTemplate");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            broken: true | failedTemplate: {}                           | PASSED
            broken: true | failedTemplate: {errorMessage: it is broken} | PASSED
            broken: true | failedTemplate: {errorPattern: is.bro}       | PASSED
            broken: true | failedTemplate: {errorMessage: broken}       | FAILED
            broken: true | failedTemplate: {errorPattern: mended}       | FAILED
            other: true  | failedTemplate: {}                           | FAILED
            other: true  | notFailedTemplate: {}                        | PASSED
            broken: true | notFailedTemplate: {}                        | ERRORED
            broken: true | notExists: {path: a}                         | ERRORED
            """)
    void aRenderThatFails(String set, String assertion, TestOutcome expected) {
        assertThat(outcome("pod.yaml", set, assertion)).isEqualTo(expected);
    }

    @Test
    void aRawSnapshot() {
        chart.write(TestedChart.SNAPSHOTS, "t:\n  1: |\n    |\n      Visit us\n");
        assertThat(outcome("NOTES.txt", "", "matchSnapshotRaw: {}")).isEqualTo(TestOutcome.PASSED);
        assertThat(outcome("NOTES.txt", "verb: Call", "matchSnapshotRaw: {}")).isEqualTo(TestOutcome.FAILED);
    }

    private TestOutcome outcome(String template, String set, String assertion) {
        UnitTestReport report = chart.run(
                "{templates: [" + template + "], tests: [{it: t, set: {" + set + "}, asserts: [{" + assertion + "}]}]}",
                chart.options().strict(true));
        assertThat(report.charts().get(0).error()).isEmpty();
        return report.tests().get(0).outcome();
    }
}
