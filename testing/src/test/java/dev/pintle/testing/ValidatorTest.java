package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Location;
import dev.pintle.chart.Values;
import dev.pintle.testbed.Workspace;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidatorTest {
    private static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata:
              name: web
            spec:
              containers:
                - name: web
                  image: web
            """;

    @AutoClose
    private final Workspace work = new Workspace();

    private final Validator.Builder validator =
            Validator.builder().workingFolder(work.path("")).kubeVersion("1.34.0");

    @BeforeEach
    void writeChart() {
        work.write("shop/Chart.yaml", "{apiVersion: v2, name: store, version: 1.0.0}");
    }

    static List<ObjectCase> objects() {
        return ObjectCase.all();
    }

    @ParameterizedTest
    @MethodSource("objects")
    void judgesAnObjectAsTheServerDoes(ObjectCase object) {
        work.write("shop/crds/widget.yaml", object.yaml().contains("Widget") ? ObjectCase.WIDGET_CRD : "");
        work.write("shop/templates/a.yaml", object.yaml());
        assertThat(String.join("\n", firstLines()))
                .isEqualTo(object.expected().isEmpty() ? "" : "shop/templates/a.yaml:1: " + object.expected());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{- toYaml .Values.resources | nindent 8 }}",
                "{{- with .Values.resources }}{{ toYaml . | nindent 8 }}{{ end }}",
                "{{- $own := .Values.resources }}{{ if .Values.other }}{{ toYaml $own | nindent 8 }}{{ end }}",
                "{{- include \"render\" (dict \"value\" .Values.resources \"context\" $) | nindent 8 }}",
                "{{- mergeOverwrite (dict \"requests\" dict) (deepCopy .Values.resources) | toYaml | nindent 8 }}",
                "{{- range $key, $value := .Values.resources }}\n        {{ $key }}: {{ toJson $value }}{{ end }}",
                "{{- index .Values \"resources\" | toYaml | nindent 8 }}",
                "{{- range pick .Values \"resources\" }}{{ toYaml . | nindent 8 }}{{ end }}",
                " {{ toJson .Values.resources }}"
            })
    void aCopiedKeyIsFoundInTheValuesFile(String copy) {
        work.write("shop/templates/_helpers.tpl", "{{ define \"render\" }}{{ tpl (toYaml .value) .context }}{{ end }}");
        work.write("shop/templates/pod.yaml", POD + "      resources:" + copy + "\n");
        values("other: true\nunrelated: {limit: {cpu: 1}}\nresources:\n  limit:\n    cpu: 1\n");
        assertThat(firstLines())
                .containsExactly("prod.yaml:4: resources.limit is not a field of a container; did you mean limits?");
        assertThat(validate().violations().get(0).copiedBy().map(Location::file))
                .hasValue("shop/templates/pod.yaml");
    }

    @Test
    void eachFaultHasItsOwnSourceAtTheCostOfOneMoreRender() {
        work.write("shop/values.yaml", "env:\n- {name: A, value: 1}\n- {name: B, value: 1}\nraw: |\n  sttdin: true\n");
        work.write("shop/templates/_helpers.tpl", "{{ define \"more\" -}}\n\ntyy: true\n{{- end }}");
        work.write("shop/templates/pod.yaml", POD + """
                      env:
                        - name: OWN
                          value: {{ .Values.port }}
                        {{- toYaml .Values.env | nindent 8 }}
                      stdinOnce: {{ .Values.once | quote }}
                      workingDir: {{ .Values.folder }}
                      {{- include "more" . | nindent 6 }}
                      {{- tpl .Values.raw . | nindent 6 }}
                """);
        work.write(
                "shop/templates/z.yaml",
                "{{ $_ := lookup \"v1\" \"Pod\" \"\" \"a\" }}" + POD.replace("web", "z") + "  z: 1");
        AtomicInteger renders = new AtomicInteger();
        validator
                .values(Values.builder()
                        .set("port=80,once=true")
                        .setString("folder=7")
                        .build())
                .rendering(request -> request.onEmptyLookup(call -> renders.incrementAndGet()));
        assertThat(validate().violations())
                .map(violation -> violation.location().orElseThrow().withoutColumn() + " " + violation.field())
                .containsExactly(
                        "--set port spec.containers[0].env[0].value",
                        "shop/templates/_helpers.tpl:3 spec.containers[0].tyy",
                        "shop/templates/pod.yaml:13 spec.containers[0].stdinOnce",
                        "shop/templates/pod.yaml:14 spec.containers[0].workingDir",
                        "shop/templates/z.yaml:9 spec.z",
                        "shop/values.yaml:2 spec.containers[0].env[1].value",
                        "shop/values.yaml:3 spec.containers[0].env[2].value",
                        "shop/values.yaml:4 spec.containers[0].sttdin");
        assertThat(renders).hasValue(2);
    }

    @Test
    void findsTheFolderOfASubchartWithAnAlias() {
        work.write(
                "shop/Chart.yaml",
                "{apiVersion: v2, name: store, version: 1.0.0, dependencies: [{name: db, version: 1.0.0, alias: spare}]}");
        work.write("shop/charts/vendored/Chart.yaml", "{apiVersion: v2, name: db, version: 1.0.0}");
        work.write(
                "shop/charts/vendored/templates/pod.yaml",
                "# A pod.\n---\n" + POD.replace("web", "w{{ randNumeric 9 }}") + "  a: 1");
        assertThat(firstLines())
                .containsExactly("shop/charts/vendored/templates/pod.yaml:11: a is not a field of a pod spec");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.34 | extensions/v1beta1 | Ingress | extensions/v1beta1 Ingress was removed in Kubernetes 1.22; use networking.k8s.io/v1 Ingress
            1.25 | policy/v1beta1 | PodSecurityPolicy | policy/v1beta1 PodSecurityPolicy was removed in Kubernetes 1.25
            1.24 | policy/v1beta1 | PodSecurityPolicy | unchecked
            1.34 | v1 | Configmap | v1 has no kind Configmap; did you mean ConfigMap?
            1.36 | app/v1 | Deployment | app/v1 has no kind Deployment; did you mean apps/v1?
            1.34 | networking.k8s.oi/v1 | Ingress | networking.k8s.oi/v1 has no kind Ingress; did you mean networking.k8s.io/v1?
            1.34 | apps/v1 | Fleet | apps/v1 has no kind Fleet
            1.36 | apps/v1 | Fleet | apps/v1 has no kind Fleet in Kubernetes 1.34, though it may be newer than that
            1.36 | admissionregistration.k8s.io/v1 | MutatingAdmissionPolicy | unchecked
            1.34 | serving.knative.dev/v1 | Service | unchecked
            1.34 | example.com/v0 | Widget | the CRD of Widget does not serve example.com/v0; use example.com/v1
            """)
    void judgesAKindByTheClustersVersion(String version, String apiVersion, String kind, String expected) {
        work.write("shop/templates/crd.yaml", ObjectCase.WIDGET_CRD);
        work.write(
                "shop/templates/a.yaml", "{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {name: a}}");
        validator.kubeVersion(version);
        Validation validation = validate();
        assertThat(Stream.concat(
                        validation.violations().stream().map(Violation::message),
                        validation.uncheckedKinds().stream().map(unchecked -> "unchecked")))
                .containsExactly(expected);
    }

    @Test
    void aFieldMayBeNewerThanTheTable() {
        work.write("shop/templates/a.yaml", POD + "  teleport: true");
        validator.kubeVersion("1.36");
        assertThat(firstLines())
                .containsExactly("shop/templates/a.yaml:9: teleport is not a field of a pod spec in Kubernetes 1.34,"
                        + " though it may be newer than that");
    }

    @Test
    void anObjectMayNotStandTwiceButAHookMayShareItsName() {
        String map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a";
        work.write(
                "shop/templates/a.yaml",
                String.join(
                        "}}\n---\n",
                        map,
                        map + ", namespace: other",
                        map + ", annotations: {helm.sh/hook: pre-install}",
                        map + ", annotations: {helm.sh/hook: post-install}",
                        map + ", annotations: {helm.sh/hook: \"test,pre-install\"}",
                        ""));
        work.write("shop/templates/b.yaml", "apiVersion: v1\nkind: List\nitems:\n- " + map + ", namespace: default}}");
        assertThat(firstLines())
                .containsExactly(
                        "shop/templates/a.yaml:9: ConfigMap a stands twice; the other is from store/templates/a.yaml",
                        "shop/templates/b.yaml:4: ConfigMap a stands twice; the other is from store/templates/a.yaml");
    }

    @Test
    void aKeyThatIsRepeatedWithItsValueOnlyWarns() {
        work.write("shop/templates/a.yaml", POD + "      image: web\n      <<: {name: web}\n");
        assertThat(firstLines())
                .containsExactly(
                        "shop/templates/a.yaml:9: warning: spec.containers[0].image is set twice, to the same value");
        assertThat(validate().passed()).isTrue();
    }

    @Test
    void checksTheFilesInCrds() {
        work.write(
                "shop/crds/a.yaml",
                "# Widgets\n---\n" + ObjectCase.WIDGET_CRD.replace("scope:", "scop:") + "---\na: [\n");
        assertThat(validate().violations())
                .map(violation -> violation.rule() + " "
                        + violation.location().orElseThrow().withoutColumn())
                .hasSize(2)
                .startsWith("UNKNOWN_FIELD shop/crds/a.yaml:9")
                .last()
                .asString()
                .startsWith("INVALID_YAML shop/crds/a.yaml:");
    }

    @Test
    void theSchemaOfItemsInACrdHasTypesButTakesAnyKey() {
        work.write(
                "shop/crds/a.yaml",
                ObjectCase.WIDGET_CRD.replace("items: {type: string}", "items: {type: string, a: 1, title: []}"));
        assertThat(validate().violations())
                .map(Violation::field)
                .singleElement()
                .asString()
                .endsWith("tags.items.title");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsCrdsAndValuesAsWindowsSavesThem(String charset) {
        work.write("shop/templates/a.yaml", """
                apiVersion: example.com/v1
                kind: Widget
                metadata: {name: a}
                spec:
                  {{- toYaml .Values.spec | nindent 2 }}
                status:
                  a: 1
                """.replace("\n", "\r\n"));
        work.write("shop/ci/a-values.yaml", "\uFEFFspec:\r\n  size: 0\r\n".getBytes(Charset.forName(charset)));
        validator.ciValues(true);
        assertThat(validate().uncheckedKinds())
                .containsExactly(new Validation.UncheckedKind("example.com/v1", "Widget"));

        work.write("crds/README.md", "[");
        work.write(
                "crds/deep/all.yml",
                ("\uFEFF---\n" + ObjectCase.WIDGET_CRD).replace("\n", "\r\n").getBytes(Charset.forName(charset)));
        validator.crds(Path.of("crds"));
        assertThat(firstLines())
                .containsExactly(
                        "shop/ci/a-values.yaml:2: spec.size must be at least 1",
                        "shop/templates/a.yaml:7: status.a is not a field of a Widget");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            absent.yaml | a: b | open absent.yaml: no such file or directory
            crd.yaml | a: b | crd.yaml holds no CustomResourceDefinition
            crd.yaml | a: b: c | crd.yaml:1: error converting YAML to JSON
            crd.yaml | 404 Not Found | crd.yaml:1: the document must be a map, not a string
            """)
    void refusesCrdsThatAreNone(String path, String content, String message) {
        work.write("crd.yaml", content);
        assertThatThrownBy(validator.crds(Path.of(path))::build)
                .isInstanceOf(ValidationException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void runsOnceForEachCiFileUnderTheUsersValues() {
        work.write("shop/.helmignore", "ci/");
        work.write(
                "shop/templates/a.yaml",
                POD + "      a: 1\n      tty: {{ required \"no tty\" .Values.tty }}\n      stdin: {{ .Values.in }}");
        work.write("shop/ci/bad-values.yaml", "tty: 1\nin: 1");
        work.write("shop/ci/empty-values.yaml", "");
        work.write("shop/ci/good-values.yaml", "tty: true");
        work.write("shop/ci/other.yaml", "tty: 2");
        validator.ciValues(true).values(Values.builder().set("in=true").build());
        Validation validation = validate();
        assertThat(validation.violations())
                .map(violation -> violation.rule() + " " + violation.ciValues())
                .containsExactly(
                        "WRONG_TYPE [shop/ci/bad-values.yaml]",
                        "UNKNOWN_FIELD [shop/ci/bad-values.yaml, shop/ci/good-values.yaml]",
                        "RENDER_FAILED [shop/ci/empty-values.yaml]");
        assertThat(validation.summary()).isEqualTo("2 objects validated with 3 values files, 3 errors");
    }

    @Test
    void noFormatShowsASecret() {
        work.write("shop/values.yaml", "file: \"first\\nK3y-material: x\"");
        work.write(
                "shop/templates/a.yaml",
                """
                apiVersion: v1
                kind: Secret
                metadata:
                  name: a
                  {{ .Values.password }}: 1
                data:
                  plain: {{ .Values.password }}!
                  own: written-in-the-template!
                stringData:
                  pin: 73519024
                  file: {{ .Values.file }}
                ---
                """ + POD + "      {{ .Values.password }}: 1\n      imagePullPolicy: {{ .Values.password }}");
        values("password: hunter2-sesame");
        Validation validation = validate();
        assertThat(validation.violations()).hasSize(7);
        assertThat(Stream.concat(
                        Stream.of(validation.violations().toString()),
                        Stream.of(FindingFormat.values()).map(format -> format.write(validation))))
                .allSatisfy(text -> assertThat(text).doesNotContain("hunter2", "written-in", "73519024", "K3y"));
    }

    private void values(String yaml) {
        validator.values(Values.builder().file(work.write("prod.yaml", yaml)).build());
    }

    private Validation validate() {
        return validator.build().validate(Path.of("shop"));
    }

    private List<String> firstLines() {
        return validate().violations().stream()
                .map(violation -> violation.toString().lines().findFirst().orElseThrow())
                .toList();
    }
}
