package dev.pintle.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The published jars work, and print nothing, whatever else decides the versions on the class path. */
class ConsumersIT {
    private static final String OF_CHART = "1 b hidden true\nrefused: true\n";
    private static final String OF_THE_REST = "changed: 1\nwasm\ndiff: true\nreport: true\nsuites: 1\nvalid: true\n";

    @AutoClose
    private final UsersMachine machine = new UsersMachine();

    ConsumersIT() throws IOException {
        for (String program : List.of("ChartOnly.java", "Everything.java")) {
            try (InputStream source = ConsumersIT.class.getResourceAsStream(program + ".txt")) {
                machine.write(program, source.readAllBytes());
            }
        }
        machine.write("all/Chart.yaml", "{apiVersion: v2, name: all, version: 1.0.0}");
        machine.write("all/values.schema.json", """
                {"$schema": "http://json-schema.org/draft-07/schema#", "$id": "https://example.invalid/all",
                 "properties": {"since": {"format": "date-time"}, "host": {"format": "idn-hostname"}, "word": {"$ref": "#/definitions/word"}},
                 "definitions": {"word": {"if": {"type": "string"}, "then": {"pattern": "^h"}}}}
                """);
        machine.write("all/templates/a.yaml", """
                kind: ConfigMap
                data:
                  all: {{ (fromToml "a = 1").a }} {{ regexFind "[b-z]" "abc" }} {{ .Values.word }} \
                {{ (genCAWithKey "ca" 1 (genPrivateKey "ecdsa")).Cert | contains "CERTIFICATE" }}
                """);
        machine.write("all/tests/a_test.yaml", "tests: [{asserts: [{isKind: {of: Secret}}]}]");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WITH_FABRIC8")
    void onTheClassPath(Consumer consumer) throws IOException {
        String main = consumer.hasOnlyChart() ? "ChartOnly" : "Everything";
        assertThat(machine.compile("-cp", consumer.classPath(), "ChartOnly.java", main + ".java"))
                .isEmpty();
        assertPrints(
                machine.java("-cp", consumer.classPath(), "com.example." + main),
                consumer.hasOnlyChart() ? OF_CHART : OF_CHART + OF_THE_REST);
    }

    @Test
    void onTheModulePath() throws IOException {
        String path = Consumer.ALONE.classPath();
        machine.write(
                "module-info.java",
                "module app { requires dev.pintle.library; requires dev.pintle.plugin; requires dev.pintle.sigstore; requires dev.pintle.junit; }");
        machine.write(
                "Intruder.java", "package com.example; class Intruder { dev.pintle.chart.internal.yaml.Yaml yaml; }");
        assertThat(machine.compile("-p", path, "module-info.java", "Intruder.java"))
                .contains("is not visible");
        assertThat(machine.compile("-p", path, "module-info.java", "ChartOnly.java", "Everything.java"))
                .isEmpty();
        assertPrints(machine.java("-p", path, "-m", "app/com.example.Everything"), OF_CHART + OF_THE_REST);
    }

    @Test
    void theChartArtifactBringsOnlyBouncyCastleAndAnnotations() throws IOException {
        assertThat(Consumer.CHART_ALONE.classPath().split(File.pathSeparator, -1))
                .extracting(jar -> Path.of(jar).getFileName().toString())
                .allMatch(jar -> jar.matches("(pintle-chart|pintle-gotemplate|bc\\w+|jspecify)-.*"));
    }

    private static void assertPrints(Program.Result result, String expected) {
        assertThat(result.err()).isEmpty();
        assertThat(result.text()).isEqualTo(expected);
    }
}
