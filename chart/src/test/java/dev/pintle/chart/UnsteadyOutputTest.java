package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Scratch;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lint warns of a random value only if an upgrade would change it. {@code $old} is the lookup of the chart's Secret. */
class UnsteadyOutputTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "data: {p: {{ if $old }}{{ $old.data.p }}{{ else }}{{ randAlpha 9 | b64enc }}{{ end }} }",
                "data: {p: {{ dig `data` `p` (randAlpha 9 | b64enc) $old }} }",
                "stringData: {p: {{ ($old.data).p | default `` | b64dec | default (randAlpha 9) }} }",
                "{{ $p := uuidv4 | sha256sum }}{{ with $old }}{{ $p = .data.p }}{{ end }}data: {p: {{ $p }} }",
                "data: {p: {{ if .Release.IsInstall }}{{ randAlpha 8 }}{{ else }}{{ index $old.data `p` }}{{ end }} }",
                "data: {{ $old.data | default (dict `p` (randAlpha 8)) | toJson }}",
                "{{ $p := randAlpha 8 }}{{ range (lookup `v1` `Secret` `` ``).items }}{{ $p = .data.p }}{{ end }}data: {p: {{ $p }} }"
            })
    void aValueThatALookupKeepsIsSteady(String body) {
        assertThat(culprits(body)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data: {p: {{ randAlpha 8 }} }",
                "data: {p: {{ dig `data` `q` (randAlpha 8) $old }} }",
                "data: {p: {{ dig `data` `p` (randAlpha 8) (lookup `v1` `Secret` .Release.Namespace `other`) }} }",
                "data: {p: {{ dig `data` `p` (randAlpha 8) (lookup `v1` `Secret` `elsewhere` `login`) }} }",
                "data: {p: {{ dig `data` `p` (uuidv4 | b64enc) $old }}, q: {{ randAlpha 8 | sha256sum }} }",
                "  annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}\n"
                        + "data: {p: {{ dig `data` `p` (randAlpha 8) $old }} }"
            })
    void aValueThatNoLookupKeepsIsNamed(String body) {
        assertThat(culprits(body)).containsExactly("randAlpha");
    }

    @Test
    void aHashOfAKeptPasswordStillChanges() {
        assertThat(culprits("{{ $p := dig `data` `p` (randAlpha 8) $old }}data: {p: {{ $p }}, h: {{ bcrypt $p }} }"))
                .containsExactly("bcrypt");
    }

    @Test
    void anUpgradeThatNeedsARealClusterHidesNoOtherFile() {
        assertThat(culprits(
                        "data: {p: {{ if $old }}{{ $old.status.p }}{{ else }}{{ randAlpha 8 }}{{ end }} }",
                        "id: {{ uuidv4 }}"))
                .containsExactly("uuidv4");
    }

    private static List<String> culprits(String body) {
        return culprits(body, "");
    }

    private static List<String> culprits(String body, String otherFile) {
        try (Scratch folder = new Scratch()) {
            folder.write("Chart.yaml", TestCharts.METADATA);
            folder.write("templates/other.yaml", otherFile);
            folder.write("templates/login.yaml", """
                    {{- $old := lookup "v1" "Secret" .Release.Namespace "login" }}
                    apiVersion: v1
                    kind: Secret
                    metadata:
                      name: login
                    """ + body);
            List<String> messages = new ArrayList<>();
            Linter.builder()
                    .onWarning(warning -> messages.add(warning.message()))
                    .build()
                    .lint(List.of(folder.path()));
            assertThat(messages).anyMatch(message -> message.startsWith("lookup makes"));
            return messages.stream()
                    .filter(message -> message.endsWith("each upgrade changes it"))
                    .map(message -> message.substring(0, message.indexOf(' ')))
                    .toList();
        }
    }
}
