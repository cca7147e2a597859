package dev.pintle.maven;

import static dev.pintle.maven.InProcessProject.CHART;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.apache.maven.artifact.repository.Authentication;
import org.apache.maven.artifact.repository.MavenArtifactRepository;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What ends up in a packaged chart. */
class PackagingTest {
    @AutoClose
    private final InProcessProject project = new InProcessProject();

    @Test
    void setsValuesWithTheirTypesAndKeepsComments() {
        String source = "# Top.\nimage:\n  tag: 1.0 # Why.\nreplicas: 1\nratio: 0.5\nbuild: ''\ndebug:\nlabels: {}";
        project.write(CHART + "values.yaml", source);

        String log = project.build("package", """
                <chartValues>
                  <value>image.tag=${project.version}</value><value>replicas=3</value><value>ratio=0.75</value><value/>
                  <value>build=42</value><value>debug=true</value><value>labels.list=a=b,c</value>
                  <value>image.tga=${undefined}</value>
                </chartValues>""");

        assertThat(project.packagedValues("1.10.0")).isEqualTo("""
                # Top.
                image:
                  tag: "1.10" # Why.
                  tga: "${undefined}"
                replicas: 3
                ratio: 0.75
                build: "42"
                debug: true
                labels: {list: "a=b,c"}""");
        assertThat(log)
                .contains("chartValues adds image.tga", "text with ${undefined} in it")
                .doesNotContain("adds debug", "adds labels");
        assertThat(project.read(CHART + "values.yaml")).isEqualTo(source);
    }

    @Test
    void takesAWholeNumberAsTextIfItIsTheProjectsVersion() throws IOException {
        project.model.setVersion("20260101");
        Files.delete(project.path(CHART + "values.yaml"));

        project.build("package", "chartValues=image.tag=20260101,replicas=2");

        assertThat(project.packagedValues("20260101.0.0")).isEqualTo("image: {tag: \"20260101\"}\nreplicas: 2");
        assertThat(project.fail("package", "chartValues=image.tag")).contains("must be KEY=VALUE");
    }

    @Test
    void fillsInTheProjectsPlaceholdersAndThoseThatAreNamed() {
        project.model.setVersion("1.2.3.Final");
        project.model.setDescription("Sells: things");
        project.model.getProperties().putAll(Map.of("git.sha", "0123", "server.port", "1"));
        project.write(
                CHART + "Chart.yaml",
                "apiVersion: v2\nname: shop\nversion: ${project.version}\nappVersion: ${project.version}\ndescription: ${project.description}\ndependencies: [{name: part, version: ${project.version}}]");
        project.write(CHART + "values.yaml", "image: {tag: ${project.version}}\nsha: ${git.sha}\nport: ${server.port}");
        project.write(CHART + "charts/part/Chart.yaml", "{apiVersion: v2, name: part, version: ${project.version}}");
        project.write(CHART + "charts/part/values.yaml", "owner: ${project.artifactId}");
        project.write(
                CHART + "charts/part/templates/map.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Values.owner }} }}");

        project.build("lint validate template package", "placeholders=git.sha", "keepChartVersion");

        assertThat(project.packaged("1.2.3").metadata())
                .containsEntry("appVersion", "1.2.3.Final")
                .containsEntry("description", "Sells: things");
        assertThat(project.packagedValues("1.2.3"))
                .isEqualTo("image: {tag: \"1.2.3.Final\"}\nsha: \"0123\"\nport: ${server.port}");
        assertThat(project.read("target/helm/shop.yaml")).contains("tag: \"1.2.3.Final\"", "name: shop-service");
    }

    @Test
    void refusesAMisspeltPlaceholderAndNamesTheUsersFiles() {
        project.write(CHART + "values.yaml", "image:\n  tag: ${project.verison}");
        assertThat(project.fail("package"))
                .contains("${project.verison} has no value", project.path(CHART + "values.yaml") + ":2");

        project.write(CHART + "values.yaml", "tag: ${project.version}\nimage: [");
        assertThat(project.fail("package")).contains("in " + project.path(CHART + "values.yaml"));
        assertThat(project.path("target")).doesNotExist();
    }

    @Test
    void takesTheVersionsThatItIsGiven() {
        project.build("package", "keepChartVersion", "appVersion=9.10");
        project.build("package", "keepChartVersion", "chartVersion=4.0.0");

        assertThat(project.packaged("0.3.0").metadata()).containsEntry("appVersion", "9.10");
        assertThat(project.packaged("4.0.0").metadata()).doesNotContainKey("appVersion");
    }

    @Test
    void givesTheSameBytesEachTimeWithNoIgnoredFileOrStaleSignature() throws IOException {
        project.write("deploy/Chart.yaml", "{apiVersion: v2, name: shop, version: ${project.version}}");
        project.write("deploy/.helmignore", "*.env");
        project.write("deploy/secret.env", "hidden");
        project.write("deploy/templates/map.yaml", "files: {{ .Files.Get \"secret.env\" | quote }}");
        project.write("one/shop-1.10.0.tgz.prov", "of an earlier build");
        String time = "<outputTimestamp>1767225600</outputTimestamp>";

        project.build("package", "chartDirectory=deploy", "outputDirectory=one", time);
        Files.setLastModifiedTime(project.path("deploy/Chart.yaml"), FileTime.fromMillis(0));
        project.build("package template", "chartDirectory=deploy", "outputDirectory=two", time);

        assertThat(project.path("one/shop-1.10.0.tgz")).hasSameBinaryContentAs(project.path("two/shop-1.10.0.tgz"));
        assertThat(project.path("one/shop-1.10.0.tgz.prov")).doesNotExist();
        assertThat(project.read("two/shop.yaml")).contains("files: \"\"");
    }

    @Test
    void givesEachChartItsOwnValuesAndALibraryNone() {
        project.write("common/Chart.yaml", "{apiVersion: v2, name: common, version: 1.0.0, type: library}");

        project.build("package", "chartValues=image.tag=shared,a=b", """
                <charts>
                  <chart><directory>src/main/helm</directory><chartValues><value>image.tag=own</value></chartValues></chart>
                  <chart><directory>common</directory></chart>
                </charts>""");

        assertThat(project.packagedValues("1.10.0")).contains("tag: \"own\"", "a: \"b\"");
        assertThat(Chart.load(project.path("target/helm/common-1.10.0.tgz")).show(Chart.Part.VALUES))
                .isEmpty();
    }

    @Test
    void leavesTheBuildsOutputOutOfAChartAtTheProjectsRoot() {
        project.write("Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
        project.write("templates/map.yaml", "password: {{ .Values.password }}");

        project.build("template package package", "chartDirectory=.", "set=password=hidden");

        assertThat(project.read("target/helm/shop.yaml")).contains("hidden");
        ChartArchive.read(project.path("target/helm/shop-1.10.0.tgz")).unpackIn(project.path("unpacked"));
        assertThat(project.path("unpacked/shop/templates/map.yaml")).exists();
        assertThat(project.path("unpacked/shop/target")).doesNotExist();
    }

    @Test
    void aPlaceholderReachesThePomAndNoPassword() {
        MavenArtifactRepository repository = new MavenArtifactRepository();
        repository.setAuthentication(new Authentication("ci", "s3cret"));
        project.model.setReleaseArtifactRepository(repository);
        project.model.getProperties().put("project.build.sourceEncoding", "UTF-8");
        project.write(
                CHART + "values.yaml",
                "a: ${project.build.sourceEncoding} ${project.name} ${project.build.directory} ${project.basedir}");
        project.build("package");
        assertThat(project.packagedValues("1.10.0")).contains("UTF-8 shop-service " + project.path("target"));

        project.write(
                CHART + "values.yaml",
                "a: ${project.distributionManagementArtifactRepository.authentication.password}");
        assertThat(project.fail("package")).contains("has no value");
    }

    @Test
    void refusesToWriteTwoChartsIntoOneArchive() {
        project.write("other/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
        String charts = "<charts><chart><directory>src/main/helm</directory></chart><chart>SECOND</chart></charts>";
        String same = "<directory>src/main/helm</directory><releaseName>second</releaseName>";

        assertThat(project.fail("package", charts.replace("SECOND", "<directory>other</directory>")))
                .contains("would both be packaged as shop-1.10.0.tgz");
        assertThat(project.fail(
                        "package",
                        charts.replace("SECOND", same + "<chartValues><value>image.tag=2</value></chartValues>")))
                .contains("listed twice");
        project.build("package", charts.replace("SECOND", same));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.10.0", "${project.version}"})
    void buildsLocalDependenciesAtEveryDepth(String version) {
        String chart = "apiVersion: v2\nname: NAME\nversion: " + version + "\n";
        String needs = "dependencies:\n  - {name: NAME, version: " + version + ", repository: 'file://../NAME'}\n";
        project.write(CHART + "Chart.yaml", chart.replace("NAME", "shop") + needs.replace("NAME", "middle"));
        project.write("src/main/middle/Chart.yaml", chart.replace("NAME", "middle") + needs.replace("NAME", "leaf"));
        project.write("src/main/leaf/Chart.yaml", chart.replace("NAME", "leaf"));
        project.write("src/main/leaf/templates/map.yaml", "leaf: {{ .Chart.Version }}");

        assertThat(project.build("dependency-build", "serverId=charts")).contains("serverId is not used");
        assertThat(project.path("src/main/middle/charts")).doesNotExist();
        project.build("dependency-build template", "recursive");

        assertThat(project.read("target/helm/shop.yaml")).contains("leaf: 1.10.0");
        assertThat(Files.exists(project.path(CHART + "Chart.lock"))).isEqualTo(!version.contains("$"));
        if (version.contains("$")) {
            project.model.setVersion("2.0");
            project.build("dependency-build", "recursive");
            assertThat(project.path(CHART + "charts").toFile().list()).containsExactly("middle-2.0.0.tgz");
        }
    }
}
