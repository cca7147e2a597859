package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a template can get at a value. In each, {@code a.used} is read and {@code a.stray} is not. */
class UnusedKeysTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ .Values.a.used }}",
                "{{ if false }}{{ .Values.a.used }}{{ end }}",
                "{{ with .Values.a }}{{ .used }}{{ end }}",
                "{{ $x := dict }}{{ if .Values.off }}{{ $x = .Values.a }}{{ end }}{{ $x.used }}",
                "{{ index .Values `a` (printf `us%s` `ed`) }}",
                "{{ dig `a` `used` 1 .Values.AsMap }}",
                "{{ hasKey .Values.a `used` }}",
                "{{ pick .Values.a `used` | toJson }}",
                "{{ (omit .Values.a `other`).used }}",
                "{{ (merge (dict) (deepCopy .Values.a)).used }}",
                "{{ $d := dict }}{{ range until 2 }}{{ ($d.k).used }}{{ $_ := set $d `k` $.Values.a }}{{ end }}",
                "{{ $v := .Values }}{{ range splitList `.` `a.used` }}{{ $v = index $v . }}{{ end }}{{ $v }}",
                "{{ $v := dict }}{{ range until 2 }}{{ $v = $.Values.a }}{{ if . }}{{ break }}{{ end }}{{ $v = dict }}{{ end }}{{ $v.used }}",
                "{{ range $k, $v := dict `x` .Values.a }}{{ $v.used }}{{ end }}",
                "{{ define `t` }}{{ (index . 1).used }}{{ toJson (first .) }}{{ end }}{{ include `t` (list 1 .Values.a) }}",
                "{{ define `t` }}{{ .v.used }}{{ if .more }}{{ template `t` (dict `v` .v) }}{{ end }}{{ end }}{{ template `t` (dict `v` .Values.a) }}",
                "{{ define `key` }}used{{ end }}{{ get .Values.a (include `key` .) }}",
                "{{ define `release-name.t` }}{{ .used }}{{ end }}{{ include (print .Release.Name `.t`) .Values.a }}",
                "{{ $_ := set .Values `p` (dig `data` `p` `` (lookup `v1` `Secret` `n` `s`) | b64dec) }}{{ tpl .Values.p . }}{{ .Values.a.used }}",
                "{{ $_ := merge .Values (dict `p` (dig `data` `p` `` (lookup `v1` `Secret` `n` `s`))) }}{{ tpl .Values.p . }}{{ .Values.a.used }}",
                "{{ $_ := unset .Values.a .Release.Name }}{{ .Values.a.used }}",
                "{{ $_ := mergeOverwrite .Values (dict `a` (dict `more` 1)) }}{{ .Values.a.used }}",
                "{{ $v := mergeOverwrite (fromYaml `b: 1`) .Values }}{{ $v.a.used }}{{ toJson $v.b }}",
                "{{ $v := .Values | toYaml | fromYaml }}{{ $_ := set $v `b` 1 }}{{ $v.a.used }}",
                "{{ (merge (fromJson (toJson .Values.a)) (dict `b` 1)).used }}",
                "{{ tpl (b64dec `e3sgLlZhbHVlcy5hLnVzZWQgfX0=`) . }}",
                "{{ tpl .Values.text . }}",
                "{{ tpl (toJson .Values.nested) . }}",
                "{{ tpl (.Files.Get `f.conf`) . }}",
                "{{ tpl (toJson .Values.keyed) . }}",
                "{{ tpl (.Values.square | replace `[[` `{{` | replace `]]` `}}`) . }}",
                "{{ tpl (cat `{{ if 1 }}` .Values.text `{{ end }}`) . }}",
                "{{ tpl (print `{{ .Values.a.used` ` }}`) . }}"
            })
    void onlyTheKeyThatNoTemplateCanReadIsNamed(String template) {
        assertThat(warnings(template, "a: {used: 1, stray: 2}")).containsExactly("v.yaml:1: a.stray is not used");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ toJson .Values.a }}",
                "{{ len .Values.a }}",
                "{{ tpl (b64dec `e3sgLlZhbHVlcy5hLnN0cmF5IH19`) . }}",
                "{{ tpl (dig `data` `k` `` (lookup `v1` `ConfigMap` `n` `c`)) . }}",
                "{{ tpl (dig `data` `k` `` (lookup `v1` `Secret` `n` `c`) | b64dec) . }}",
                "{{ $d := fromYaml `a: {}` }}{{ $in := $d.a }}{{ $_ := merge $d .Values }}{{ toJson $in }}",
                "{{ .Values.a | toJson | fromJson | toJson }}",
                "{{ keys .Values.a }}",
                "{{ range .Values.a }}x{{ end }}",
                "{{ if .Values.a }}x{{ end }}",
                "{{ index .Values.a .Release.Name }}",
                "{{ $d := fromJson `{}` }}{{ $_ := set $d `k` .Values.a }}{{ toJson $d }}",
                "{{ $in := dict }}{{ $_ := merge (dict `a` $in) .Values }}{{ toJson $in }}"
            })
    void aKeyThatMayChangeTheOutputIsNotNamed(String template) {
        assertThat(warnings(template, "a: {stray: 2}")).isEmpty();
    }

    @Test
    void keysOfSubchartsThatAreOffAndOfSchemasAndAnchorsAreNoMistakes() {
        Chart chart = TestCharts.of(
                "Chart.yaml",
                        "{name: c, version: 1.0.0, dependencies: [{name: s, version: 1.0.0, condition: s.wanted, tags: [t]}]}",
                "values.schema.json",
                        "{\"properties\": {\"known\": {\"$ref\": \"#/$defs/k\"}}, \"$defs\": {\"k\": {}}}",
                "charts/s/Chart.yaml", "{name: s, version: 1.0.0}",
                "charts/s/templates/a.yaml", "# {{ .Values.size }} {{ .Values.global.zone }}");

        assertThat(warnings(chart, """
                shared: &size {size: 1}
                s: {<<: *size, wanted: false, sise: 2}
                global: {zone: a}
                tags: {t: true}
                known: 1
                """)).containsExactly("v.yaml:2: s.sise is not used");
    }

    @Test
    void anAnchorUnderAMergeKeyIsNoMistake() {
        assertThat(warnings("{{ .Values.a.k }}", "shared: {<<: &m {k: v}}\na: *m"))
                .isEmpty();
    }

    @Test
    void aGlobalThatASubchartsConditionNamesIsUsed() {
        Chart chart = TestCharts.of(
                "charts/s/Chart.yaml",
                        "{name: s, version: 1.0.0, dependencies: [{name: g, version: 1.0.0, condition: global.g.enabled}]}",
                "charts/s/charts/g/Chart.yaml", "{name: g, version: 1.0.0}");
        assertThat(warnings(chart, "global: {g: {enabled: false}}")).isEmpty();
    }

    @Test
    void aSubchartThatCouldNotBeOnDoesNotFailTheRender() {
        Chart chart = TestCharts.of(
                "Chart.yaml", "{name: c, version: 1.0.0, dependencies: [{name: s, version: 1.0.0, condition: wanted}]}",
                "values.yaml", "{wanted: false, s: null}",
                "charts/s/Chart.yaml", "{name: s, version: 1.0.0}");
        assertThat(warnings(chart, "a: 1\na: 2"))
                .containsExactly("v.yaml:2: a is a duplicate key, and replaces all that line 1 set");
    }

    @Test
    void ofManyUnusedKeysOnlyTheFirstGetASuggestion() {
        String values =
                IntStream.range(0, 60).mapToObj(i -> "nested" + i + ": 1\n").collect(Collectors.joining());
        assertThat(warnings("", values))
                .hasSize(60)
                .filteredOn(warning -> warning.endsWith("did you mean nested?"))
                .hasSize(50);
    }

    @Test
    void itemsOfListsAreLookedInto() {
        assertThat(warnings("{{ range .Values.hosts }}{{ .name }}{{ end }}", "hosts:\n- name: a\n- nmae: b"))
                .containsExactly("v.yaml:3: hosts[1].nmae is not used; did you mean hosts[1].name?");
    }

    @Test
    void aMapFromAProgramIsCheckedToo() {
        RenderRequest request = RenderRequest.builder()
                .values(Values.builder().map("settings", Map.of("stray", 1)).build())
                .checkValues(ValuesCheck.STRICT)
                .build();

        assertThatThrownBy(() -> TestCharts.of().render(request)).hasMessageEndingWith("settings: stray is not used");
    }

    @Test
    void aKeyThatMayBeAllThatIsLeftOfATestedMapIsNotNamed() {
        assertThat(warnings(
                        "{{ .Values.a.used }}{{ if unset .Values.a .Release.Name }}x{{ end }}",
                        "a: {used: 1, stray: 2}"))
                .isEmpty();
    }

    private static List<String> warnings(String template, String values) {
        return warnings(
                TestCharts.of(
                        "templates/a.yaml", "# " + template,
                        "values.yaml", """
                        text: '{{ .Values.a.used }}'
                        nested: {k: ['{{ .Values.a.used }}']}
                        keyed: {'{{ .Values.a.used }}': 1}
                        square: '[[ .Values.a.used ]]'
                        """,
                        "f.conf", "{{ .Values.a.used }}",
                        "other.conf", "{{ toJson .Values }}"),
                values);
    }

    private static List<String> warnings(Chart chart, String values) {
        List<String> warnings = new ArrayList<>();
        try {
            chart.render(RenderRequest.builder()
                    .values(Values.builder()
                            .yaml("v.yaml", new ByteArrayInputStream(values.getBytes(UTF_8)))
                            .build())
                    .onWarning(warning -> warnings.add(warning.toString()))
                    .build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return warnings;
    }
}
