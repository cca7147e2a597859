package dev.pintle.cli.command.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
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

/** With {@code SOURCE_DATE_EPOCH}, archives come out the same every time. */
class PackageCommandTest {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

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
