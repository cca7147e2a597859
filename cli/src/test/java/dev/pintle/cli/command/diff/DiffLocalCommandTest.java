package dev.pintle.cli.command.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Program;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DiffLocalCommandTest {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void writeCharts() {
        work.set("KUBECONFIG", work.write("kubeconfig", "").toString());
        for (String chart : List.of("old", "new")) {
            work.write(chart + "/Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\n");
            work.write(chart + "/values.yaml", "password: " + chart + "-sesame\n");
            work.write(chart + "/templates/secret.yaml", """
                    apiVersion: v1
                    kind: Secret
                    metadata: {name: {{ .Release.Name }} }
                    stringData: {password: {{ .Values.password }} }
                    """);
        }
    }

    @Test
    void bothChartsGetTheSameValues() {
        assertThat(work.pintle("diff local old new").out())
                .startsWith("default, release, Secret (v1) has changed:\n  # Source: c/templates/secret.yaml\n")
                .doesNotContain("sesame");
        assertThat(work.pintle("diff local old new --show-secrets --release shop -n retail")
                        .out())
                .contains(
                        "retail, shop, Secret", "- stringData: {password: old-sesame }\n+ stringData: {password: new-");
        assertThat(work.run(InProcess.PINTLE, "diff local old new --detailed-exitcode", "")
                        .exit())
                .isEqualTo(2);

        Program.Result same = work.run(InProcess.PINTLE, "diff local old new -f - --detailed-exitcode", "password: x");
        assertThat(same.exit()).isZero();
        assertThat(same.out()).isEmpty();
    }

    @Test
    void crdsAndTestsCountOnlyIfAskedFor() {
        work.write("new/crds/two.yaml", """
                ---
                {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a.example.com}}
                ---
                {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: b.example.com}}
                """);
        work.write(
                "new/templates/test.yaml",
                "{apiVersion: v1, kind: Pod, metadata: {name: t, annotations: {helm.sh/hook: test}}}");
        String diff = "diff local old new --set password=x -o simple";

        assertThat(work.pintle(diff).out()).startsWith("Plan: 0 to add");
        assertThat(work.pintle(diff + " --include-crds").out()).contains("b.example.com", "Plan: 2 to add");
        assertThat(work.pintle(diff + " --include-tests").out()).contains("t, Pod", "Plan: 1 to add");
    }

    @Test
    void aKeyThatOnlyTheNewChartReadsIsNoMistake() {
        work.write(
                "new/templates/size.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Values.size }} }}");

        assertThat(work.pintle("diff local old new --set size=large --strict-values")
                        .out())
                .contains("large, ConfigMap");
        assertThat(work.refusal("diff local new old --set size=large --strict-values"))
                .contains("failed to render chart \"old\"", "size is not used");
    }
}
