package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.twins.FileSnapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scaffold, and archives that come out the same every time. */
class AuthoringIT {
    private static final String EVERYTHING =
            " --set ingress.enabled=true,ingress.className=c,autoscaling.enabled=true,podLabels.a=b,nodeSelector.c=d,resources.requests.cpu=1";

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @ParameterizedTest
    @ValueSource(strings = {"shop", "My_App.v2", "1.10", "no"})
    void theScaffoldPassesHelmsStrictLintAndRendersTheSame(String name) {
        Program helm = Programs.helm();
        assertThat(work.pintle("create " + name).out()).isEqualTo("Creating " + name + "\n");
        for (String flags : List.of("", EVERYTHING, " --set httpRoute.enabled=true,serviceAccount.create=false")) {
            assertThat(work.pintle("lint --strict " + name + flags).out())
                    .isEqualTo(
                            work.succeed(helm, "lint --strict " + name + flags).out());
            assertThat(work.pintle("template r " + name + flags).out())
                    .isEqualTo(work.succeed(helm, "template r " + name + flags).out());
        }
    }

    @Test
    void theScaffoldInstallsAndPassesItsTest() {
        Cluster cluster = Cluster.shared();
        work.set("KUBECONFIG", cluster.kubeconfig(cluster.newNamespace()).toString());
        work.pintle("create shop");
        assertThat(work.pintle("install r shop --wait").out()).contains("service/r-shop 8080:80");
        assertThat(work.pintle("test r").out()).contains("Phase:          Succeeded");
        assertThat(work.pintle("upgrade r shop" + EVERYTHING).out()).contains("http://app.example.com/");
    }

    @Test
    void aSourceDateMakesArchivesTheSameWhateverTheZoneAndTheFiles() throws IOException {
        work.set("SOURCE_DATE_EPOCH", "1700000000");
        byte[] first = packagedAnew("one", "UTC", List.of("a", "b", "é" + "x".repeat(120)));
        assertThat(packagedAnew("two", "Pacific/Chatham", List.of("é" + "x".repeat(120), "b", "a")))
                .isEqualTo(first);
        assertThat(work.path("one/p/charts/local-1.0.0.tgz"))
                .hasSameBinaryContentAs(work.path("two/p/charts/local-1.0.0.tgz"));
        assertThat(FileSnapshot.entries(first).get("p/Chart.lock 644")).contains("generated: \"2023-11-14T22:13:20Z\"");
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(first)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                assertThat(entry.getLastModifiedTime().toInstant())
                        .as(entry.getName())
                        .isEqualTo("2023-11-14T22:13:20Z");
            }
        }
    }

    @Test
    void aSourceDateAlsoDatesTheLockOfAV1Chart() throws IOException {
        work.set("SOURCE_DATE_EPOCH", "0");
        work.write("v/Chart.yaml", "{name: v, version: 1.0.0}");
        work.write("v/requirements.yaml", "dependencies: []");
        work.pintle("package -u v");
        assertThat(FileSnapshot.entries(Files.readAllBytes(work.path("v-1.0.0.tgz")))
                        .get("v/requirements.lock 644"))
                .contains("1970-01-01T00:00:00Z");
    }

    @Test
    void aFinalSlashSparesTheChartThatIsThere() {
        work.write("a/Chart.yaml", "mine");
        work.pintle("create a/");
        assertThat(work.path("a/Chart.yaml")).hasContent("mine");
        assertThat(work.path("a/a/Chart.yaml")).exists();
    }

    private byte[] packagedAnew(String folder, String zone, List<String> subcharts) throws IOException {
        work.set("TZ", zone);
        work.write(folder + "/local/Chart.yaml", "{apiVersion: v2, name: local, version: 1.0.0}");
        work.write(
                folder + "/p/Chart.yaml",
                "{apiVersion: v2, name: p, version: 1.0.0, dependencies: [{name: local, version: 1.x, repository: 'file://../local'}]}");
        for (String name : subcharts) {
            Path file = work.write(
                    folder + "/p/charts/" + name + "/Chart.yaml",
                    "{apiVersion: v2, name: " + name + ", version: 1.0.0}");
            Files.setLastModifiedTime(file, FileTime.fromMillis(zone.length() * 1_000_000L));
        }
        work.write(folder + "/p/.pintle-draft-killed", zone);
        work.pintle("package -u " + folder + "/p -d " + folder);
        return Files.readAllBytes(work.path(folder + "/p-1.0.0.tgz"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "1.5", "soon", " 1", "99999999999999999999"})
    void aSourceDateThatIsNoTimeIsRefused(String value) {
        work.pintle("create shop");
        work.set("SOURCE_DATE_EPOCH", value);
        assertThat(work.refusal("package shop")).contains("invalid SOURCE_DATE_EPOCH");
        work.set("SOURCE_DATE_EPOCH", "");
        work.pintle("package shop");
    }
}
