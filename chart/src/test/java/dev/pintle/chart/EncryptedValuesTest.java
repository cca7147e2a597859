package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.testbed.Workspace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which charts get an encrypted file as it is, and how a stand-in for {@code sops} is run for a key in a cloud. */
class EncryptedValuesTest {
    private static final String SEALED = "ENC[AES256_GCM,data:AAAAAAAAAA==,iv:AAAA,tag:AAAA,type:str]";
    private static final String FILE = "password: " + SEALED + "\nsops:\n  kms: [{arn: 'arn:aws:kms:test'}]\n  mac: "
            + SEALED.replace("tag:AAAA", "tag:BBBB") + "\n  lastmodified: '2026-01-01T00:00:00Z'\n  version: 3.13.1\n";

    @AutoClose
    private final Workspace work = new Workspace();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ toJson .Values.sops }}",
                "{{ with $.Values.sops }}{{ .mac }}{{ end }}",
                "{{ index .Values \"sops\" | toJson }}",
                "{{ .Values.sops.lastmodified }}",
                "{{ range $k, $v := .Values.sops }}{{ toJson $v }}{{ end }}",
                "{{ define \"m\" }}{{ toJson .sops }}{{ end }}{{ include \"m\" .Values }}",
            })
    void aChartThatReadsTheMetadataGetsTheFileAsItIs(String reader) {
        standIn(": >ran");
        Chart chart = chart("# " + reader + "\na: \"{{ .Values.password }}\"");
        Values values = values();

        assertThat(render(chart, values)).contains("a: \"" + SEALED);
        assertThat(values.forChart(chart).toMap()).containsKeys("sops").containsEntry("password", SEALED);
        assertThat(values.over(Values.empty()).forChart(chart).toMap()).containsKey("sops");
        assertThat(chart.configure(values).values().toMap()).containsKey("sops");
        assertThat(Linter.builder().values(values).build().lint(List.of(work.path("chart"))))
                .hasSize(1);
        assertThat(values).isEqualTo(values()).isNotEqualTo(Values.empty()).hasToString("Values[password, sops]");
        assertThat(work.path("ran")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{{/* .Values.sops */}}",
                "sops {{ toYaml .Values | sha256sum }}",
                "sops {{ range $k, $v := .Values }}{{ toJson $v }}{{ end }}",
                "{{ .Values.sops.enabled }} {{ .Values.sops.version }}",
                "{{ if .Values.sops }}{{ .Values.sops.enabled }}{{ end }}",
                "{{ with .Values.sops }}{{ .enabled }}{{ end }}",
                "{{ .Values.sopsImage }} {{ .Values.app.sops }}",
            })
    void anyOtherChartNeedsItDecrypted(String reader) {
        work.write("chart/values.yaml", "{sops: {enabled: true, version: 3}, app: {}}");
        Chart chart = chart("# " + reader + "\na: \"{{ .Values.password }}\"");
        Values values = values();

        assertThatThrownBy(() -> chart.render(values))
                .isInstanceOf(ChartException.class)
                .hasMessageContainingAll("secrets.yaml", "not on the PATH", "kms arn:aws:kms:test");
        assertThatThrownBy(() -> Linter.builder().values(values).build().lint(List.of(work.path("chart"))))
                .isInstanceOf(ChartException.class);
        assertThat(RenderAccess.decryptedTexts(values)).isEmpty();
    }

    @Test
    void ciphertextIsNeverRenderedInThePlaceOfAPassword() {
        String secret = "kind: Secret\nstringData: {a: \"{{ .Values.password }}\"}";
        Chart switchedOff = chart("{{ if .Values.operator }}{{ toJson .Values.sops }}{{ end }}\n" + secret);
        Values stored =
                Values.builder().map(values().forChart(switchedOff).toMap()).build();

        assertThatThrownBy(() -> switchedOff.render(values())).hasMessageContaining("secrets://FILE");
        assertThatThrownBy(() -> chart(secret).render(stored)).hasMessageContaining("stored without being decrypted");
    }

    @Test
    void sopsRunsOnceAndGetsTheFileThroughAPipe() {
        standIn("/bin/cat >>input; echo \"$* $CLOUD_ROLE\" >arguments; echo 'password: hunter2'");
        Chart chart = chart("a: {{ .Values.password }}");
        Values values = values();

        assertThat(render(chart, values)).isEqualTo(render(chart, values)).contains("a: hunter2");
        assertThat(work.read("input")).isEqualTo(FILE);
        assertThat(work.read("arguments")).contains("--decrypt", "reader");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "echo access denied >&2; exit 128 | sops failed: access denied",
                "echo hunter2 >&2; exit 4 | exit code 4",
                "echo 'password: *hunter2' | is not a values file",
                "echo 'password: hunter22' | did not print the value of password whole",
                "echo '{a: hunter2, b: 2}' | is not this file",
            })
    void aFailureOfSopsShowsNoPlainText(String script, String message) {
        standIn(script);
        assertThatThrownBy(() -> values().toMap())
                .hasMessageContainingAll("failed to decrypt", message)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void anInterruptEndsSops() throws InterruptedException {
        standIn("echo $$ >pid.new; /bin/mv pid.new pid; exec /bin/sleep 600");
        Throwable[] thrown = new Throwable[1];
        Thread caller = new Thread(values()::toMap);
        caller.setUncaughtExceptionHandler((thread, e) -> thrown[0] = e);
        caller.start();
        while (caller.isAlive() && !work.path("pid").toFile().exists()) {
            caller.join(10);
        }
        ProcessHandle sops =
                ProcessHandle.of(Long.parseLong(work.read("pid").strip())).orElseThrow();

        caller.interrupt();
        caller.join();

        assertThat(thrown[0]).isInstanceOf(CancellationException.class);
        assertThat(sops.onExit().join().isAlive()).isFalse();
    }

    @Test
    void aChartsOwnEncryptedValuesAreRefusedUnlessTheyAreReplacedOrPassedOn() {
        work.write("chart/charts/sub/Chart.yaml", "{apiVersion: v2, name: sub, version: 1.0.0}");
        work.write("chart/charts/sub/values.yaml", FILE);
        assertThatThrownBy(() -> chart("a: 1").render(Values.empty()))
                .hasMessageContaining("the default values of sub are encrypted");
        assertThat(render(chart("a: 1"), Values.builder().set("sub.password=x").build()))
                .contains("a: 1");

        work.write("chart/charts/sub/templates/a.yaml", "b: {{ toJson .Values.sops }}");
        assertThat(render(chart("a: 1"), Values.empty())).contains("tag:BBBB");
    }

    @Test
    void textThatOnlyMentionsAnEncryptedValueIsPlain() {
        String file = "# " + SEALED + "\nsops: {enabled: true}\nembedded: |\n  a: " + SEALED + "\n";
        assertThat(Values.builder().yaml(file).build().toMap()).containsOnlyKeys("sops", "embedded");
    }

    private void standIn(String script) {
        work.writeExecutable("bin/sops", "#!/bin/sh\n" + script + "\n");
    }

    private Values values() {
        return Values.builder(Map.of("PATH", work.path("bin").toString(), "CLOUD_ROLE", "reader"), work.path(""))
                .file(work.write("secrets.yaml", FILE))
                .build();
    }

    private Chart chart(String template) {
        work.write("chart/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("chart/templates/a.yaml", template);
        return Chart.load(work.path("chart"));
    }

    private static String render(Chart chart, Values values) {
        return new String(chart.render(values).toBytes(), UTF_8);
    }
}
