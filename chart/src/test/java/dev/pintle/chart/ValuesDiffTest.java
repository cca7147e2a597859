package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesDiffTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a: {b: x, c: z}      | a: {b: w, d: {e: f}} | CHANGED a.b x w; REMOVED a.c z null; ADDED a.d null {e=f}
            a: [x, z]            | a: [x]               | CHANGED a [x, z] [x]
            a: {}                | a: {team: x}         | CHANGED a {} {team=x}
            a: x                 | a: {repository: x}   | CHANGED a x {repository=x}
            a: {}                | a: []                | CHANGED a {} []
            a: null              | a: x                 | CHANGED a null x
            {a: null, b.c: null} | a: ''                | REMOVED b\\.c null null
            """)
    void defaultsAreComparedKeyByKey(String before, String after, String expected) {
        assertThat(changes(chart(before, ""), chart(after, ""))).containsExactly(expected.split("; ", -1));
    }

    @Test
    void aKeyThatIsReadWithoutADefaultIsNeitherAddedNorRemoved() throws IOException {
        Chart with = chart("port: http", "{{ .Values.port }}");
        Chart without = chart("# port: http", "{{ .Values.port }}");
        assertThat(changes(with, without)).containsExactly("CHANGED port http null");
        assertThat(changes(without, with)).containsExactly("CHANGED port null http");
        assertThat(affected(with, without, "port: x")).isEmpty();
        assertThat(affected(without, chart("", ""), "port: x")).containsExactly("UNREAD port [v.yaml:1]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: {b: x, m: {k: v}} | true  | false
            a: {m: null}         | false | true
            a: null              | true  | true
            """)
    void aChangedDefaultSaysWhetherTheUserReplacesIt(String values, boolean scalar, boolean map) throws IOException {
        assertThat(chart("a: {b: 1, m: {}}", "")
                        .diffValues(chart("a: {b: 2, m: {x: 1}}", ""), parse(values))
                        .changes())
                .map(ValuesDiff.Change::isOverridden)
                .containsExactly(scalar, map);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ if .Values.off }}{{ .Values.a.b }}{{ end }}",
                "{{ toYaml .Values.a }}",
                "{{ range $k, $v := .Values.a }}{{ $k }}{{ end }}",
                "{{ tpl .Values.text . }}",
                "{{ define `t` }}{{ .b }}{{ end }}{{ include `t` .Values.a }}"
            })
    void aKeyThatSomeBranchReadsIsNotNamed(String template) throws IOException {
        Chart next = chart("{a: {}, text: ''}", template);
        assertThat(affected(chart("a: {b: 1}", ""), next, "{a: {b: 2}, text: '{{ .Values.a.b }}'}"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{{ toYaml .Values }}", "{{ index .Values .Release.Name }}", "{{ if }}"})
    void aKeyThatCannotBeFollowedIsOnlyUnchecked(String template) throws IOException {
        Chart next = chart("", template);
        assertThat(affected(chart("a: 1", ""), next, "a: 2")).containsExactly("UNCHECKED a [v.yaml:1]");
        assertThat(affected(next, next, "a: 2")).isEmpty();
    }

    @Test
    void eachPlaceOfALostKeyIsNamedButNoKeyThatWasNeverRead() throws IOException {
        Chart old = chart("old: {size: 1, labels: {}, probe: {}}", "{{ toYaml .Values.old.labels }}");
        Values values = builder("typo: 1\nold:\n  size: 2\n  labels: {a: b}\n  probe: null\n  typo: 1\n")
                .set("old.size=3")
                .build();
        assertThat(affected(old.diffValues(chart("", ""), values)))
                .containsExactly(
                        "UNREAD old.labels [v.yaml:4]",
                        "UNREAD old.probe [v.yaml:5]",
                        "UNREAD old.size [v.yaml:3, --set old.size]");
    }

    @Test
    void theCopyOfAnAnchorIsJudgedByItself() throws IOException {
        Chart old = chart("{a: {}, b: {}}", "{{ toYaml .Values.a }}{{ toYaml .Values.b }}");
        assertThat(affected(old, chart("a: {}", "{{ toYaml .Values.a }}"), "a: &x {k: v}\nb: *x"))
                .containsExactly("UNREAD b [v.yaml:2]");
    }

    @Test
    void theKeysOfAListsItemsAreFollowed() throws IOException {
        Chart old = chart("hosts: []", "{{ range .Values.hosts }}{{ .name }}{{ .path }}{{ end }}");
        Chart next = chart("hosts: []", "{{ range .Values.hosts }}{{ .name }}{{ .paths }}{{ end }}");
        assertThat(affected(old, next, "hosts:\n- name: a\n- name: b\n  path: /"))
                .containsExactly("UNREAD hosts[1].path [v.yaml:4] hosts[1].paths");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            image: 'web:v1' | image: {repository: web, tag: v1, pull: x} | image: mine    | NOW_A_MAP image [v.yaml:1] image.repository image.tag
            tls: false      | tls: {enabled: false, strict: false}       | tls: true      | NOW_A_MAP tls [v.yaml:1] tls.enabled
            env: {}         | env: []                                    | env: {a: b}    | NOW_A_LIST env [v.yaml:1]
            tls: []         | tls: false                                 | tls: [a]       | NOW_A_SCALAR tls [v.yaml:1]
            hosts: [a]      | hosts: [{host: a}]                         | hosts: [b]     | NOW_A_MAP hosts[0] [v.yaml:1] hosts[0].host
            env: {}         | env: []                                    | env: [a]       |
            env: {}         | env: []                                    | env: {}        |
            env: {}         | env: {}                                    | env: text      |
            image: web      | image: {tag: v1}                           | image: null    |
            """)
    void aValueOfTheOldTypeIsNamed(String before, String after, String values, String expected) throws IOException {
        assertThat(affected(chart(before, ""), chart(after, ""), values))
                .isEqualTo(expected == null ? List.of() : List.of(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            password: ''            | {auth: {password: ''}, ldap: {bindPassword: ''}}    | password        | auth.password
            imagePullPolicy: Always | image: {pullPolicy: Never}                          | imagePullPolicy | image.pullPolicy
            web: {port: 80}         | web: {ports: {http: 80, https: 443}}                | web.port        | web.ports.http
            deploy: {replicas: 1}   | replicas: 1                                         | deploy.replicas | replicas
            affinity: {a: 1}        | {web: {affinity: {a: 1}}, job: {affinity: {a: 1}}}  | affinity.a      | job.affinity.a web.affinity.a
            tolerance: 1            | tolerence: 1                                        | tolerance       | tolerence
            old: {KEYS}             | fresh: {KEYS}                                       | old.c           | fresh.c
            {old: {KEYS}, oldSize: 1} | fresh: {KEYS, size: 1}                            | oldSize         | fresh.size
            debug: {enabled: true}  | {enabled: true, tls: {enabled: true}}               | debug.enabled   |
            config: text            | existingConfig: ''                                  | config          |
            name: x                 | {a: {name: x}, b: {name: x}, c: {name: x}, d: {name: x}} | name       |
            {name: x, a: {name: x}} | a: {name: x}                                        | name            |
            """)
    void theLikelyNewNameIsGuessed(String before, String after, String key, String expected) {
        String keys = "a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1";
        ValuesDiff diff = chart(before.replace("KEYS", keys), "")
                .diffValues(
                        chart(after.replace("KEYS", keys), ""),
                        Values.builder().set(key + "=2").build());
        assertThat(diff.affectedKeys())
                .singleElement()
                .extracting(ValuesDiff.AffectedKey::likelyKeys)
                .isEqualTo(expected == null ? List.of() : List.of(expected.split(" ", -1)));
    }

    @Test
    void aNewNameMayComeFromTheReadmeOrFromATemplate() throws IOException {
        Chart next = TestCharts.of(
                "values.yaml", "{mode: single, auth: {}}",
                "README.md",
                        "- `ha.enabled` was replaced by `mode`, which is `single` or `many`.\n- `x` is not `mode`.",
                "templates/a.yaml", "{{ .Values.auth.token }}");
        assertThat(affected(
                        chart("{ha: {enabled: false}, token: '', x: 1}", ""),
                        next,
                        "{ha: {enabled: true}, token: t, x: 2}"))
                .containsExactly(
                        "UNREAD ha.enabled [v.yaml:1] mode",
                        "UNREAD token [v.yaml:1] auth.token",
                        "UNREAD x [v.yaml:1]");
    }

    @Test
    void aSubchartCountsUnderItsAliasEvenWhenItIsOff() throws IOException {
        Chart old = withSubchart("db", "", "user: a");
        assertThat(affected(old, withSubchart("db", "", "user: a"), "db: {enabled: false, user: b, hidden: c}"))
                .isEmpty();
        assertThat(affected(old, withSubchart("store", "", "user: a"), "db: {enabled: false, user: b}"))
                .containsExactly("UNREAD db.enabled [v.yaml:1] store.enabled", "UNREAD db.user [v.yaml:1] store.user");
        assertThat(changes(old, withSubchart("db", "", "user: b"))).containsExactly("CHANGED db.user a b");
    }

    @Test
    void aGlobalIsComparedOnceAndIsReadIfASubchartReadsIt() throws IOException {
        Chart old = withSubchart("db", "global: {zone: a, region: r, gone: g}", "");
        Chart next = withSubchart("db", "global: {zone: b}", "");
        assertThat(changes(old, next))
                .containsExactly(
                        "REMOVED global.gone g null", "CHANGED global.region r null", "CHANGED global.zone a b");
        assertThat(affected(old, next, "global: {region: x, gone: x}"))
                .containsExactly("UNREAD global.gone [v.yaml:1]");
    }

    @Test
    void aSwitchThatHasBecomeASubchartIsNamed() throws IOException {
        assertThat(affected(chart("db: false", ""), withSubchart("db", "", "enabled: false"), "db: true"))
                .containsExactly("NOW_A_MAP db [v.yaml:1] db.enabled");
    }

    @Test
    void aMissingSubchartIsAnError() {
        Chart partial = TestCharts.of(
                "Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0, dependencies: [{name: sub, version: 1.0.0}]}");
        assertThatThrownBy(() -> chart("", "").diffValues(partial, Values.empty()))
                .isInstanceOf(ChartException.class)
                .hasMessageContaining("missing in charts/ directory: sub");
    }

    @Test
    void manyKeysAndDeepOnesAreCompared() throws IOException {
        String many =
                IntStream.range(0, 2500).mapToObj(i -> "key" + i + ": 1\n").collect(Collectors.joining());
        String deep = "deep: " + "{a: ".repeat(500) + "1" + "}".repeat(500);
        ValuesDiff diff = chart(many + deep, "")
                .diffValues(chart(many.replace("key", "other") + deep.replace('1', '2'), ""), parse(many + deep));
        assertThat(diff.affectedKeys()).hasSize(2500);
        assertThat(diff.changes()).hasSize(5001);
    }

    private static Chart chart(String values, String template) {
        return TestCharts.of("values.yaml", values, "templates/a.yaml", template);
    }

    private static Chart withSubchart(String alias, String values, String subchartValues) {
        return TestCharts.of(
                "Chart.yaml",
                "{apiVersion: v2, name: c, version: 1.0.0, dependencies: [{name: sub, version: 1.0.0, alias: " + alias
                        + ", condition: " + alias + ".enabled}]}",
                "values.yaml",
                values,
                "charts/sub/Chart.yaml",
                "{apiVersion: v2, name: sub, version: 1.0.0}",
                "charts/sub/values.yaml",
                subchartValues,
                "charts/sub/templates/a.yaml",
                "{{ .Values.hidden }}{{ .Values.global.region }}");
    }

    private static List<String> changes(Chart old, Chart next) {
        return old.diffValues(next, Values.empty()).changes().stream()
                .map(change -> change + " " + change.oldDefault() + " " + change.newDefault())
                .toList();
    }

    private static List<String> affected(Chart old, Chart next, String values) throws IOException {
        return affected(old.diffValues(next, parse(values)));
    }

    private static List<String> affected(ValuesDiff diff) {
        return diff.affectedKeys().stream()
                .map(key -> (key + " "
                                + key.locations().stream()
                                        .map(Location::withoutColumn)
                                        .toList() + " " + String.join(" ", key.likelyKeys()))
                        .strip())
                .toList();
    }

    private static Values parse(String yaml) throws IOException {
        return builder(yaml).build();
    }

    private static Values.Builder builder(String yaml) throws IOException {
        return Values.builder().yaml("v.yaml", new ByteArrayInputStream(yaml.getBytes(UTF_8)));
    }
}
