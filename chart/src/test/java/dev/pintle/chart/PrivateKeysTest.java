package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.exceptionfactory.jagged.x25519.X25519KeyPairGenerator;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.pack.ArchiveLayout;
import dev.pintle.chart.internal.pack.ArchiveWriter;
import dev.pintle.testbed.Workspace;
import java.security.GeneralSecurityException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Private keys stay out of packages. */
class PrivateKeysTest {
    @AutoClose
    private final Workspace work = new Workspace();

    private String key = "";

    @BeforeEach
    void writeChart() throws GeneralSecurityException {
        key = new X25519KeyPairGenerator().generateKeyPair().getPrivate().toString();
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/charts/sub/Chart.yaml", "{apiVersion: v2, name: sub, version: 1.0.0}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"keys.txt", "templates/key[1].yaml", "#ci/#key", "charts/sub/files/key"})
    void theRefusalHasALineThatIgnoresTheFile(String name) {
        work.write("c/" + name, ("\uFEFF# a key\r\n" + key + "\r\n").getBytes(UTF_16LE));

        assertThatThrownBy(() -> packaged("c"))
                .hasMessageStartingWith("refusing to package " + name + ": it holds an age private key")
                .hasMessageNotContaining(key)
                .satisfies(e -> work.write(
                        "c/.helmignore", String.valueOf(e.getMessage()).replaceFirst("(?s).*: ", "")));

        assertThat(packaged("c")).doesNotContain(name);
    }

    @Test
    void aKeyInTheValuesHasToBeTakenOut() {
        work.write("c/values.yaml", "key: " + key);
        assertThatThrownBy(() -> packaged("c")).hasMessageContainingAll("values.yaml", "Take the key out");
    }

    @Test
    void placeholdersAndOtherPeoplesArchivesPass() {
        work.write(
                "c/README.md",
                "AGE-SECRET-KEY-1...\nAGE-SECRET-KEY-1" + "X".repeat(58)
                        + "\n-----BEGIN ENCRYPTED SIGSTORE PRIVATE KEY-----\n...");
        work.write("theirs/Chart.yaml", "{apiVersion: v2, name: theirs, version: 1.0.0}");
        work.write("theirs/example.txt", key);
        List<ChartFile> files = new ArchiveLayout(null)
                .withSubcharts(Chart.load(work.path("theirs")).loaded());
        work.write("c/charts/theirs-1.0.0.tgz", ArchiveWriter.write("theirs", files));

        assertThat(packaged("c")).contains("README.md", "charts/theirs/example.txt");
    }

    @Test
    void aNewChartIgnoresTheUsualFilesOfSecrets() {
        Scaffold.create(work.path("new"));
        List<String> clean = packaged("new");
        for (String name : List.of(".env", ".env.local", "cosign.key", "files/tls.key", "id_rsa", "secrets.yaml.dec")) {
            work.write("new/" + name, "secret");
        }
        assertThat(packaged("new")).isEqualTo(clean);
    }

    private List<String> packaged(String folder) {
        byte[] archive = ChartArchive.of(Chart.load(work.path(folder))).toBytes();
        return ChartLoader.files(folder, archive).stream().map(ChartFile::name).toList();
    }
}
