package dev.pintle.cli.command.diff;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.testbed.Program;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code HELM_DIFF_*} variables, and which commands the helm-diff plugin gets. */
class DiffVariablesTest {
    private static final String DIFF = "diff upgrade r c --dry-run";
    private static final String TEMPLATE = """
            {{ range $i, $object := . }}{{ .Change }} {{ .API }} {{ .Kind }} {{ .Namespace }}/{{ .Name }}
            {{- if not (last $i $) }};
            {{ end }}{{ end }}""";

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void writeChart() {
        work.set("KUBECONFIG", work.write("kubeconfig", "").toString());
        work.write("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\n");
        work.write("c/templates/all.yaml", """
                {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {colour: {{ .Values.colour }} } }
                ---
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: b}}
                """);
    }

    @Test
    void aVariableStandsInForItsFlagWhichWins() {
        work.set("HELM_DIFF_OUTPUT", "simple");
        work.set("HELM_DIFF_NORMALIZE_MANIFESTS", "true");
        work.set("HELM_DIFF_COLOR", "1");
        work.set("HELM_DIFF_TOOL", "");

        assertThat(work.pintle(DIFF).err()).isEmpty();
        assertThat(work.pintle(DIFF).out()).contains("Plan: 2 to add", "\033[32m");
        assertThat(work.pintle(DIFF + " -o diff --color=false").out()).contains("\n+ kind: ConfigMap\n");
        assertThat(work.pintle(DIFF + " -o diff --normalize-manifests=false").out())
                .contains("+ {apiVersion");
    }

    @ParameterizedTest
    @CsvSource({
        "OUTPUT, dyff, it must be one of diff",
        "OUTPUT_CONTEXT, few, it must be a whole number",
        "IGNORE_UNKNOWN_FLAGS, yes, it must be true or false",
        "TPL, report.tpl, it is only read for --output template",
        "USE_UPGRADE_DRY_RUN, true, Pintle always renders",
        "STORAGE_NAMESPACE, flux-system, Pintle's diff does not support it",
    })
    void aVariableThatHasNoEffectIsNamed(String suffix, String value, String reason) {
        String plain = work.pintle(DIFF).out();
        work.set("HELM_DIFF_" + suffix, value);

        Program.Result result = work.pintle(DIFF);
        assertThat(result.out()).isEqualTo(plain);
        assertThat(result.err()).startsWith("Warning: HELM_DIFF_" + suffix + " has no effect: " + reason);
    }

    @Test
    void aVariableForAnotherCommandIsNamed() {
        work.set("HELM_DIFF_NORMALIZE_MANIFESTS", "true");
        assertThat(work.refusal("diff drift r"))
                .startsWith("Warning: HELM_DIFF_NORMALIZE_MANIFESTS has no effect: \"diff drift\" does not");
    }

    @Test
    void unknownFlagsCanBeIgnored() {
        String wrapped =
                "diff upgrade --wait r --timeout 5m --atomic c --dry-run --odd value --odder=1 -Z --set colour=--wait";
        assertThat(work.refusal(wrapped)).contains("unknown flag: --wait");

        work.set("HELM_DIFF_IGNORE_UNKNOWN_FLAGS", "true");
        assertThat(work.pintle(wrapped).out()).contains("colour: --wait");
        assertThat(work.refusal(wrapped + " --revision 2")).contains("--revision is not supported");
    }

    @Test
    void theTemplateOutputIsTheUsersOrElseJson() {
        assertThat(work.pintle(DIFF + " -o template").out())
                .isEqualTo(work.pintle(DIFF + " -o json").out());

        work.set("HELM_DIFF_TPL", "report.tpl");
        for (String saved : List.of(TEMPLATE, "\uFEFF" + TEMPLATE.replace("\n", "\r\n"))) {
            work.write("report.tpl", saved);
            assertThat(work.pintle(DIFF + " -o template -n shop").out())
                    .isEqualTo("ADD v1 ConfigMap shop/a;\nADD apps Deployment shop/b\n");
        }
    }

    @Test
    void aBadTemplateIsExplained() {
        work.set("HELM_DIFF_TPL", "report.tpl");
        assertThat(work.refusal(DIFF + " -o template")).contains("HELM_DIFF_TPL: open report.tpl: no such file");
        work.write("report.tpl", "\n{{ range }}");
        assertThat(work.refusal(DIFF + " -o template")).contains("HELM_DIFF_TPL", "report.tpl:2");
        work.write("report.tpl", "{{ index . 7 }}");
        assertThat(work.refusal(DIFF + " -o template")).contains("HELM_DIFF_TPL", "out of range");
        work.write("report.tpl", TEMPLATE.getBytes(UTF_16));
        assertThat(work.refusal(DIFF + " -o template")).contains("must be saved as UTF-8");
    }

    @Test
    void thePluginGetsOnlyTheCommandsThatItHas() {
        work.set("HELM_PLUGINS", work.path("plugins").toString());
        work.write("plugins/diff/plugin.yaml", "{name: diff, version: 3.13.0, command: echo plugged}");

        for (String member : List.of("upgrade r c", "local c c", "release a b", "version", "--output drift upgrade")) {
            assertThat(work.pintle("diff " + member).out()).isEqualTo("plugged " + member + "\n");
        }
        for (String own : List.of("diff drift --help", "-n x diff --no-color -A drift -h", "help diff drift")) {
            assertThat(work.pintle(own).out()).contains("--all-namespaces");
        }
    }
}
