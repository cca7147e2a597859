package dev.pintle.gradle;

import static dev.pintle.gradle.GradleProject.CHART;
import static dev.pintle.gradle.GradleProject.executed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.repository.IndexRequest;
import dev.pintle.repository.Repositories;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.TaskOutcome;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The tasks that need no server, in real builds. */
class LocalTasksTest {
    @AutoClose
    private final GradleProject project = new GradleProject();

    @Test
    void redoesOnlyWhatAChangeAffects() throws IOException {
        project.writeShop("""
                helm {
                    chartValues = ['image.tag': "$version", replicas: provider { 3 }]
                    placeholders.put('commit', providers.gradleProperty('commit').orElse('0123'))
                    valuesFiles.from(findProperty('swapped') ? ['b.yaml', 'a.yaml'] : ['a.yaml', 'b.yaml'])
                    silence.add('unused-key')
                }
                """);
        project.write(
                CHART + "values.yaml",
                "image:\n  tag: latest # Why.\nreplicas: 1\nfrom: ${project.name} ${commit} ${HOME}");
        project.write(
                CHART + "tests/map_test.yaml",
                "{suite: map, tests: [{it: is a map, asserts: [{isKind: {of: ConfigMap}}]}]}");
        project.write("a.yaml", "image: {tag: a}");
        project.write("b.yaml", "image: {tag: b}");
        String all = "build helmTemplate";

        assertThat(executed(project.build(all)))
                .containsExactlyInAnyOrder("helmPackage", "helmLint", "helmUnitTest", "helmValidate", "helmTemplate");
        assertThat(new String(
                        Chart.load(project.path("build/helm/packages/shop-1.10.0.tgz"))
                                .show(Chart.Part.VALUES),
                        UTF_8))
                .startsWith("image:\n  tag: \"1.10\" # Why.\nreplicas: 3\nfrom: \"shop-service 0123 ${HOME}\"");
        assertThat(project.read("build/test-results/helmUnitTest/TEST-helm.shop.xml"))
                .contains("is a map");

        BuildResult again = project.build(all);
        assertThat(again.getOutput()).contains("Reusing configuration cache");
        assertThat(executed(again)).isEmpty();

        assertThat(executed(project.build(all + " -Pswapped=true")))
                .containsExactlyInAnyOrder("helmLint", "helmValidate", "helmTemplate");
        assertThat(project.read("build/helm/manifests/shop.yaml")).contains("tag: \"a\"");
        assertThat(executed(project.build("helmTemplate --set image.tag=line,password=s3cret -Pswapped=true")))
                .hasSize(1);
        assertThat(project.read("build/helm/manifests/shop.yaml")).contains("tag: \"line\"");
        assertThat(project.stored("executionHistory")).contains("valuesDigest").doesNotContain("s3cret");

        assertThat(executed(project.build("assemble -Pcommit=4567"))).containsExactly("helmPackage");
        project.build("assemble -Prelease=2.0-SNAPSHOT");
        assertThat(project.path("build/helm/packages/shop-2.0.0-SNAPSHOT.tgz")).exists();

        project.write(CHART + "templates/map.yaml", "a: {{ .Values.missing.key }}");
        BuildResult broken = project.fail("check --continue");
        assertThat(broken.taskPaths(TaskOutcome.FAILED))
                .containsExactlyInAnyOrder(":helmLint", ":helmUnitTest", ":helmValidate");
        assertThat(broken.getOutput()).contains("nil pointer evaluating").doesNotContain("pintle-chart", "\tat ");
    }

    @Test
    void fetchesDependenciesOnlyWhenTheyAreMissingOrDeclaredAnew() throws IOException {
        try (WebServer proxy = new WebServer();
                Repositories repositories =
                        Repositories.builder(project.environment()).build()) {
            Path part = project.write("part/Chart.yaml", "{apiVersion: v2, name: part, version: 1.0.0}")
                    .getParent();
            ChartArchive.of(Chart.load(part)).saveIn(proxy.folder().path());
            repositories.writeIndex(IndexRequest.of(proxy.folder().path()));
            proxy.requireLogin("/");
            project.writeShop(
                    "helm { buildDependencies = true; plainHttp = true; hostServerIds = ['charts.invalid': 'team'] }");
            project.write(
                    CHART + "Chart.yaml",
                    "{apiVersion: v2, name: shop, version: ${project.version}, dependencies: [{name: part, version: ^1.0.0, repository: 'http://charts.invalid'}]}");
            project.set("ORG_GRADLE_PROJECT_teamUsername", Account.USER);
            project.set("ORG_GRADLE_PROJECT_teamPassword", Account.PASSWORD);
            String command = "helmPackage -Dhttp.proxyHost=" + Loopback.HOST + " -Dhttp.proxyPort="
                    + URI.create(proxy.url()).getPort();

            assertThat(executed(project.build(command))).containsExactly("helmDependencyBuild", "helmPackage");
            assertThat(executed(project.build(command))).isEmpty();

            Files.delete(project.path(CHART + "charts/part-1.0.0.tgz"));
            assertThat(executed(project.build(command))).containsExactly("helmDependencyBuild");
            assertThat(Chart.load(project.path("build/helm/packages/shop-1.10.0.tgz"))
                            .missingDependencies())
                    .isEmpty();
        }
    }

    @Test
    void testsAgainWhenASuiteReadsAFileOutsideTheChart() {
        project.writeShop("");
        project.write(
                CHART + "tests/map_test.yaml",
                "{suite: map, values: [../../../../tag.yaml], tests: [{it: tags, asserts: [{equal: {path: data.tag, value: a}}]}]}");
        project.write("tag.yaml", "image: {tag: a}");
        project.build("helmUnitTest");

        project.write("tag.yaml", "image: {tag: b}");

        assertThat(project.fail("helmUnitTest").getOutput()).contains("Failures: 1");
    }

    @Test
    void takesAChartAtTheProjectsRootWithoutTheBuildsOutput() {
        project.writeShop("helm.chartDirectory = layout.projectDirectory");
        project.write("Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");

        project.build("helmTemplate helmPackage");

        ChartArchive.read(project.path("build/helm/packages/shop-1.10.0.tgz")).unpackIn(project.path("unpacked"));
        assertThat(project.path("unpacked/shop").toFile().list())
                .contains("Chart.yaml")
                .doesNotContain("build", ".gradle");
    }

    @Test
    void ordersATaskOfTheScriptAfterTheChecksAndThePush() {
        project.writeShop("tasks.register('deployStaging', dev.pintle.gradle.HelmUpgrade) { fromRegistry = true }");

        assertThat(project.build("deployStaging helmPush helmLint --dry-run").getOutput())
                .containsSubsequence(":helmLint ", ":helmPush ", ":deployStaging ");
    }

    @Test
    void packagesAgainWhenALocalDependencyHasChanged() {
        project.writeShop("helm.buildDependencies = true");
        project.write(
                CHART + "Chart.yaml",
                "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{name: part, version: 1.0.0, repository: 'file://../part'}]}");
        project.write("src/main/part/Chart.yaml", "{apiVersion: v2, name: part, version: 1.0.0}");

        for (String word : List.of("first", "second", "third")) {
            project.write("src/main/part/templates/part.yaml", "word: " + word);
            project.build("helmTemplate");

            assertThat(project.read("build/helm/manifests/shop.yaml")).contains(word);
        }
    }
}
