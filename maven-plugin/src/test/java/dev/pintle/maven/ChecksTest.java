package dev.pintle.maven;

import static dev.pintle.maven.InProcessProject.CHART;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The goals that need no registry and no cluster, and the skips of all. */
class ChecksTest {
    private static final String SUITE = """
            suite: map
            tests:
              - it: has the tag
                asserts:
                  - equal: {path: data.tag, value: "1.10"}
            """;
    private static final String SNAPSHOT_SUITE = "{suite: whole, tests: [{it: stays, asserts: [{matchSnapshot: {}}]}]}";
    private static final String TAG = "chartValues=image.tag=1.10";
    private static final String REPORT = "target/surefire-reports/TEST-helm.shop.xml";

    @AutoClose
    private final InProcessProject project = new InProcessProject();

    @Test
    void unitTestsSeeTheEditedChartAndReportAsSurefireDoes() {
        assertThat(project.build("unittest")).contains("[WARNING] No unit tests");
        project.write(CHART + "tests/map_test.yaml", SUITE);

        assertThat(project.build("unittest", TAG)).contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
        assertThat(project.read(REPORT)).contains("name=\"has the tag\"").doesNotContain("<failure");

        assertThat(project.fail("unittest", "chartValues=image.tag=other"))
                .contains("map: has the tag", "the unit tests of shop failed");
        assertThat(project.read(REPORT))
                .contains("<failure", project.path(CHART + "templates/map.yaml").toString())
                .doesNotContain("pintle-chart");

        project.build("unittest", "-Dmaven.test.failure.ignore", "reportsDirectory=elsewhere");
        assertThat(project.read("elsewhere/TEST-helm.shop.xml")).contains("<failure");
    }

    @Test
    void suitesKeepTheirPathsAndSnapshotsBesideTheSources() {
        project.write(CHART + ".helmignore", "checks/");
        project.write("src/test/extra.yaml", "unused: 1");
        project.write(
                CHART + "checks/whole.yaml",
                SNAPSHOT_SUITE.replace("tests:", "templates: [map.yaml], values: [../../../test/extra.yaml], tests:"));
        project.write(CHART + "charts/part/Chart.yaml", "{apiVersion: v2, name: part, version: 1.0.0}");
        project.write(CHART + "charts/part/templates/part.yaml", "kind: Part");
        project.write(CHART + "charts/part/checks/whole.yaml", SNAPSHOT_SUITE);
        String suites = "suites=checks/*.yaml";

        assertThat(project.build("unittest", suites, TAG)).contains("Tests run: 2,");
        assertThat(project.read(CHART + "checks/__snapshot__/whole.yaml.snap")).contains("1.10");
        assertThat(project.read(CHART + "charts/part/checks/__snapshot__/whole.yaml.snap"))
                .contains("Part");

        project.fail("unittest", suites, "chartValues=image.tag=next");
        project.build("unittest", suites, "chartValues=image.tag=next", "updateSnapshots");
        assertThat(project.read(CHART + "checks/__snapshot__/whole.yaml.snap")).contains("next");
    }

    @Test
    void everyChartIsCheckedBeforeTheBuildFails() {
        for (String name : List.of("first", "second")) {
            project.write("charts/" + name + "/Chart.yaml", "{apiVersion: v2, version: 1.0.0, name: " + name + "}");
            project.write("charts/" + name + "/tests/bad_test.yaml", "tests: [");
        }

        assertThat(project.fail("unittest", "chartDirectory=charts"))
                .contains("tests of first failed", "tests of second failed");
        assertThat(project.read("target/surefire-reports/TEST-helm.second.xml")).contains("<error");
    }

    @Test
    void validatesWithTheGivenSchemasVersionsAndValues() {
        project.write(CHART + "templates/more.yaml", """
                {{- if .Values.fault }}
                {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {prots: []}}
                {{- end }}
                ---
                {{- if and (.Capabilities.APIVersions.Has "example.com/v1") (eq .Capabilities.KubeVersion.Minor "31") }}
                {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: big}}
                {{- end }}
                """);
        project.write(CHART + "ci/bad-values.yaml", "fault: true");
        project.write("crds/widget.yaml", """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.example.com}
                spec:
                  group: example.com
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      schema:
                        openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}
                """);

        assertThat(project.build("validate", TAG)).contains("1 object");
        assertThat(project.fail("validate", TAG, "ciValues")).contains("prots", CHART + "templates/more.yaml:2");
        assertThat(project.fail("validate", "set=fault=true")).contains("shop is not valid");
        assertThat(project.fail("validate", "set=stray=1", "strictValues")).contains("stray");
        assertThat(project.build("validate", "apiVersions=example.com/v1", "kubeVersion=1.31.0"))
                .contains("Widget", "is not checked");
        assertThat(project.fail("validate", "apiVersions=example.com/v1", "kubeVersion=1.31.0", "crds=crds"))
                .contains("spec.size");
    }

    @Test
    void rendersWithTheGivenSettings() {
        project.write(CHART + "crds/crd.yaml", "kind: CustomResourceDefinition");
        project.write(
                CHART + "templates/seen.yaml",
                "seen: {{ .Release.Namespace }} {{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has \"a/v1\" }}");
        project.write("it.yaml", "image: {tag: from-file}");

        project.build("template");
        project.build(
                "template",
                "releaseName=other",
                "namespace=retail",
                "kubeVersion=1.29.1",
                "apiVersions=a/v1",
                "includeCrds",
                "valuesFiles=it.yaml");

        assertThat(project.read("target/helm/shop.yaml")).doesNotContain("CustomResourceDefinition");
        assertThat(project.read("target/helm/other.yaml"))
                .contains("CustomResourceDefinition", "seen: retail v1.29.1 true", "from-file");
    }

    @Test
    void lintFailsOnWarningsOnlyIfStrict() {
        project.write(
                CHART + "templates/old.yaml", "{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: old}}");

        assertThat(project.build("lint", "kubeVersion=1.22.0")).contains("[WARNING]", "Linted");
        assertThat(project.fail("lint", "kubeVersion=1.22.0", "strict")).contains("fails lint");
        project.build("lint", "kubeVersion=1.20.0", "strict");
    }

    @ParameterizedTest
    @CsvSource({
        "dependency-build, skipDependencyBuild",
        "lint, skipLint",
        "unittest, skipUnittest",
        "validate, skipValidate",
        "template, skipTemplate",
        "package, skipPackage",
        "push, skipPush",
        "verify, skipVerify",
        "plan, skipPlan",
        "upgrade, skipUpgrade",
        "test, skipTest",
        "uninstall, skipUninstall",
        "unittest test, -DskipTests",
        "unittest test, -Dmaven.test.skip"
    })
    void aSkipIsForItsGoalsAlone(String goals, String skip) {
        project.write(CHART + "Chart.yaml", "not a chart");

        InProcessProject.PLUGIN.getMojos().forEach(mojo -> {
            String goal = mojo.getGoal();
            if (List.of(goals.split(" ", -1)).contains(goal)) {
                assertThat(project.build(goal, skip) + project.build(goal, "skip"))
                        .isEqualTo("[INFO] Skipped\n".repeat(2));
            } else {
                project.fail(goal, skip);
            }
        });
    }

    @Test
    void everyParameterIsDocumentedAndTested() throws IOException {
        String manual = Files.readString(Path.of("../docs/maven-plugin.md"));
        StringBuilder tests = new StringBuilder();
        try (Stream<Path> files = Files.list(Path.of("src/test/java/dev/pintle/maven"))) {
            for (Path file : files.toList()) {
                tests.append(Files.readString(file));
            }
        }

        List<String> names = InProcessProject.PLUGIN.getMojos().stream()
                .flatMap(goal -> goal.getParameters().stream()
                        .filter(parameter -> parameter.isEditable())
                        .map(parameter -> requireNonNullElse(
                                goal.getMojoConfiguration()
                                        .getChild(parameter.getName())
                                        .getValue(),
                                parameter.getName())))
                .map(name -> name.replaceAll("^\\$\\{(pintle\\.)?|}$", ""))
                .distinct()
                .toList();

        assertThat(names).contains("chartValues", "skipTests").allSatisfy(name -> {
            assertThat(manual.contains("`" + name + "`") || manual.contains("`-D" + name + "`"))
                    .as("%s is documented", name)
                    .isTrue();
            assertThat(Pattern.compile("(?:[\"<]|-D|, )" + Pattern.quote(name) + "[\"=>]")
                            .matcher(tests)
                            .find())
                    .as("%s is tested", name)
                    .isTrue();
        });
    }
}
