package dev.pintle.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.release.ClusterAccess;
import dev.pintle.release.Install;
import dev.pintle.release.Releases;
import dev.pintle.repository.Access;
import dev.pintle.repository.IndexRequest;
import dev.pintle.repository.Repositories;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Sops;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each Maven run takes seconds, so one covers all that succeeds and one all that fails. */
class GoalsIT {
    private static final String CHART = "apiVersion: v2\nversion: 0.1.0\nname: ";
    private static final String MAP = """
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: {{ .Release.Name }}}
            data: {said: "{{ .Values.a }} {{ .Values.b }} {{ .Values.c }} {{ .Chart.Version }} r{{ .Release.Revision }}"}
            """;
    private static final String TEST = """
            apiVersion: v1
            kind: Pod
            metadata:
              name: {{ .Release.Name }}-check
              annotations: {helm.sh/hook: test, testbed/log: checked, testbed/fate: "{{ .Values.fate }}"}
            spec: {restartPolicy: Never, containers: [{name: main, image: check}]}
            """;

    private Maven maven;

    @BeforeEach
    void open() throws IOException {
        maven = new Maven();
    }

    @AfterEach
    void close() {
        maven.close();
    }

    @Test
    void runsEveryGoalInAParallelBuild() throws IOException {
        String namespace = Cluster.shared().newNamespace();
        try (WebServer proxy = new WebServer()) {
            maven.reactor("several", "dependent", "twin", "skipped", "keeping", "deleting");
            dropClaim("keeping", namespace, "");
            dropClaim("deleting", namespace, "<deleteData>true</deleteData>");
            writeSeveralCharts();
            writeDependentChart(proxy);
            chart("twin/src/main/helm", "first");
            maven.module(
                    "twin",
                    "package upgrade test uninstall",
                    "<outputTimestamp>1767225600</outputTimestamp><releaseName>passing</releaseName>");
            maven.write("project/skipped/src/main/helm/Chart.yaml", "not a chart");
            maven.module(
                    "skipped",
                    "dependency-build lint template package push upgrade test uninstall",
                    "<skip>true</skip>");

            String log = maven.build("project", "-T2 verify -Dpintle.set=c=line" + cluster(namespace));

            assertThat(log)
                    .doesNotContain("s3cret")
                    .contains("[WARNING] --set b: b is not used")
                    .contains(
                            "[WARNING] PersistentVolumeClaim/keeping is kept: holds data",
                            "PersistentVolumeClaim/deleting deleted")
                    .doesNotContain("PersistentVolumeClaim/keeping deleted")
                    .contains("passing-check/main: checked", "Release passing is gone", "Skipped");
            assertThat(said(namespace, "first")).contains("file pom line 2.1.0-SNAPSHOT r1");
            assertThat(said(namespace, "second")).contains("file pom line 2.1.0-SNAPSHOT r1");
            assertThat(said(namespace, "own-name")).contains("own own line 3.0.0 r2");
            assertThat(said(namespace, "passing")).isEmpty();
            assertThat(maven.path("project/several/target/helm/second.yaml"))
                    .content(UTF_8)
                    .contains("file pom line 2.1.0-SNAPSHOT");
            assertThat(maven.path("project/twin/target/helm/first-2.1.0-SNAPSHOT.tgz"))
                    .hasSameBinaryContentAs(maven.path("project/several/target/helm/first-2.1.0-SNAPSHOT.tgz"));
            assertThat(maven.path("project/skipped/target")).doesNotExist();
            assertThat(maven.path("project/dependent/chart/charts").toFile().list())
                    .containsExactlyInAnyOrder("private-0.1.0.tgz", "public-0.1.0.tgz", "stored-0.1.0.tgz");
            assertEachLoginWentOnlyToItsHost(proxy.visits());
        }
    }

    /** Installs a release with a claim, and writes a module that upgrades it to a chart without. */
    private void dropClaim(String name, String namespace, String configuration) {
        maven.write("sources/" + name + "/templates/claim.yaml", """
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: {{ .Release.Name }}}
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
                """);
        ClusterAccess cluster = ClusterAccess.builder()
                .kubeconfig(Cluster.shared().kubeconfig(namespace))
                .build();
        try (Releases releases = Releases.builder(cluster).build()) {
            releases.install(Install.of(name, Chart.load(archive(name, maven.path("made")))));
        }
        chart(name + "/src/main/helm", name);
        maven.module(name, "package upgrade", configuration);
    }

    private void writeSeveralCharts() {
        chart("several/src/main/helm/first", "first");
        chart("several/src/main/helm/second", "second");
        maven.write("project/several/src/main/helm/common/Chart.yaml", CHART + "common\ntype: library\n");
        Sops sops = new Sops(maven.path("home"));
        maven.write("project/several/it.yaml", sops.encrypt("yaml", "{a: file, b: file}", ""));
        maven.module("several", "lint template package upgrade", """
                <outputTimestamp>2026-01-01T01:00:00+01:00</outputTimestamp>
                <valuesFiles><file>it.yaml</file></valuesFiles>
                <set><value>b=pom,c=pom</value></set>
                """);
    }

    /** The two repositories have no address, so only the proxy can answer. The second build follows the lock. */
    private void writeDependentChart(WebServer proxy) throws IOException {
        String registry = "oci://" + OciRegistry.BASIC.host() + "/goals";
        try (Repositories repositories = Repositories.builder(
                        Program.Call.in(maven.path("."), List.of()).environment())
                .build()) {
            repositories.push(
                    archive("stored", maven.path("made")),
                    registry,
                    Access.standard().plainHttp(true).login(Account.USER, Account.PASSWORD));
            for (String name : List.of("private", "public")) {
                archive(name, proxy.folder().path().resolve(name));
                repositories.writeIndex(IndexRequest.of(proxy.folder().path().resolve(name)));
            }
        }
        String password = Maven.encrypted(Account.PASSWORD);
        maven.settings("<servers>" + Maven.server("private.invalid", password) + Maven.server("charts", password)
                + "</servers><proxies><proxy><host>" + Loopback.HOST + "</host><port>"
                + URI.create(proxy.url()).getPort()
                + "</port><username>" + Account.USER + "</username><password>" + password
                + "</password></proxy></proxies>");
        chart("dependent/chart", "dependent\n" + """
                dependencies:
                  - {name: private, version: ^0.1.0, repository: "http://private.invalid/private"}
                  - {name: public, version: ^0.1.0, repository: "http://public.invalid/public"}
                  - {name: stored, version: ^0.1.0, repository: "REGISTRY"}
                """.replace("REGISTRY", registry));
        maven.write("project/dependent/own.yaml", "a: own");
        maven.module(
                "dependent",
                "dependency-build dependency-build package upgrade upgrade",
                "<registry>" + registry + "</registry>" + """
                <serverId>charts</serverId><plainHttp>true</plainHttp><chartVersion>3.0.0</chartVersion>
                <set><value>b=shared</value></set>
                <charts><chart>
                  <directory>chart</directory><releaseName>own-name</releaseName>
                  <valuesFiles><file>own.yaml</file></valuesFiles><set><value>b=own</value></set>
                </chart></charts>
                """);
    }

    private static void assertEachLoginWentOnlyToItsHost(List<WebServer.Visit> visits) {
        assertThat(visits).extracting(visit -> visit.uri().getHost()).contains("private.invalid", "public.invalid");
        assertThat(visits).allSatisfy(visit -> {
            assertThat(visit.header("Proxy-Authorization")).isEqualTo(Account.BASIC);
            assertThat(visit.header("Authorization"))
                    .isEqualTo(visit.uri().getHost().equals("private.invalid") ? Account.BASIC : "");
        });
    }

    @Test
    void wordsEachFailureWithNoStackTraceOrPassword() {
        String registry =
                "<plainHttp>true</plainHttp><registry>oci://" + OciRegistry.BASIC.host() + "/refused</registry>";
        Map<String, List<String>> modules = Map.of(
                "template", List.of("template", ""),
                "lint", List.of("lint", ""),
                "unpackaged", List.of("upgrade", ""),
                "strict",
                        List.of(
                                "package upgrade",
                                "<strictValues>true</strictValues><set><value>stray=1</value></set>"),
                "silenced",
                        List.of(
                                "lint template",
                                "<strictValues>true</strictValues><set><value>quiet=1</value></set>"
                                        + "<silence><kind>unused-key</kind></silence>"),
                "test", List.of("package upgrade test", "<set><value>fate=fail</value></set>"),
                "wrong", List.of("package push@verify", registry + "<serverId>wrong</serverId>"),
                "garbled", List.of("package push@verify", registry + "<serverId>garbled</serverId>"),
                "absent", List.of("package push@verify", registry + "<serverId>absent</serverId>"),
                "clear",
                        List.of(
                                "package push@verify",
                                "<registry>http://" + OciRegistry.BASIC.host()
                                        + "</registry><serverId>wrong</serverId>"));
        maven.reactor(modules.keySet().toArray(String[]::new));
        modules.forEach((name, module) -> {
            chart(name + "/src/main/helm", name);
            maven.module(name, module.get(0), module.get(1));
        });
        maven.write("project/template/src/main/helm/templates/bad.yaml", "a: {{ .Values.image.tag }}");
        maven.write("project/lint/src/main/helm/templates/bad.yaml", "a: {{ nothing }}");
        maven.settings("<servers>" + Maven.server("wrong", "s3cret-but-wrong")
                + Maven.server("garbled", Maven.encrypt("s3cret", "another master")) + "</servers>");

        Program.Result result = maven.run(
                "project", "--fail-at-end verify" + cluster(Cluster.shared().newNamespace()));

        assertThat(result.failed()).isTrue();
        assertThat(result.text() + result.err())
                .contains(
                        "nil pointer evaluating interface {}.tag",
                        "a: {{ .Values.image.tag }}",
                        "function \"nothing\" not defined",
                        "fails lint",
                        "checked strictly",
                        "stray is not used",
                        "silenced.yaml",
                        "unpackaged-2.1.0-SNAPSHOT.tgz does not exist: package the chart first",
                        "the tests of test failed",
                        "cannot decrypt the password of the server \"garbled\"",
                        "settings.xml has no server \"absent\"",
                        "would be sent without TLS")
                .containsPattern("on project wrong: .*401")
                .doesNotContain("quiet is not used", "s3cret", "\tat ", "    at ");
    }

    private void chart(String folder, String name) {
        maven.write("project/" + folder + "/Chart.yaml", CHART + name);
        maven.write("project/" + folder + "/values.yaml", "{a: '', b: '', c: '', fate: ''}");
        maven.write("project/" + folder + "/values.schema.json", "{\"properties\": {\"a\": {\"type\": \"string\"}}}");
        maven.write("project/" + folder + "/templates/map.yaml", MAP);
        maven.write("project/" + folder + "/templates/test.yaml", TEST);
    }

    private Path archive(String name, Path folder) {
        return ChartArchive.of(Chart.load(maven.write("sources/" + name + "/Chart.yaml", CHART + name)
                        .getParent()))
                .saveIn(folder);
    }

    private static String cluster(String namespace) {
        return " -Dpintle.kubeconfig=" + Cluster.shared().kubeconfig() + " -Dpintle.namespace=" + namespace;
    }

    private static Optional<String> said(String namespace, String release) {
        return Cluster.shared()
                .api()
                .find("/api/v1/namespaces/" + namespace + "/configmaps/" + release)
                .map(map -> map.at("/data/said").asString());
    }
}
