package dev.pintle.cli;

import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The release archive, unpacked away from the checkout and started as a user would. */
@Execution(ExecutionMode.SAME_THREAD)
class ArchiveIT {
    private static final String SHOP =
            Path.of("../examples/shop").toAbsolutePath().normalize().toString();

    @TempDir
    private static Path folder;

    private static Path home;
    private static Program linked;

    @BeforeAll
    static void unpack() throws IOException {
        Path place = Files.createDirectory(folder.resolve("my tools é"));
        String archive = System.getProperty("pintle.archive");
        assertThat(Programs.named("tar")
                        .run(call("-xzf", archive, "-C", place.toString()))
                        .exit())
                .isZero();
        assertThat(children(place)).hasSize(1);
        home = children(place).get(0);
        try (Stream<Path> files = Files.walk(place)) {
            for (Path file : files.toList()) {
                Files.setPosixFilePermissions(file, fromString(Files.isExecutable(file) ? "r-xr-xr-x" : "r--r--r--"));
            }
        }
        Path bin = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(folder.resolve("pintle"), folder.relativize(home.resolve("bin/pintle")));
        linked = Programs.at(Files.createSymbolicLink(bin.resolve("helm"), Path.of("../pintle")));
    }

    @Test
    void rendersAsHelmDoes() {
        Program.Call call =
                call("template", "shop", SHOP, "--set", "settings.NAME=世 界").with("LC_ALL", "C");
        Program.Result expected = Programs.helm().run(call);
        assertThat(expected.text()).contains("世 界");
        assertThat(linked.run(call)).isEqualTo(expected);
    }

    @Test
    void installsAReleaseThatHelmReads() {
        Cluster cluster = Cluster.shared();
        String kubeconfig = "--kubeconfig=" + cluster.kubeconfig(cluster.newNamespace());
        Program.Result installed = linked.run(call("install", "shop", SHOP, kubeconfig));
        assertThat(installed.exit()).as(installed.err()).isZero();
        assertThat(Programs.helm().run(call("status", "shop", kubeconfig)).text())
                .contains("STATUS: deployed");
    }

    @Test
    void saysWhenJavaIsMissing() {
        Program.Result result = linked.run(call("version").with("JAVA_HOME", folder.toString()));
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("bin/java not found: install a Java runtime, 17 or later");
    }

    @Test
    void hasAWindowsLauncherWithWindowsLineEnds() throws IOException {
        assertThat(Files.readString(home.resolve("bin/pintle.cmd")))
                .endsWith("\r\n")
                .doesNotContainPattern("[^\r]\n");
    }

    @Test
    void needsNothingFromOutside() throws IOException {
        try (JarFile jar = new JarFile(home.resolve("pintle-cli.jar").toFile())) {
            assertThat(jar.getManifest()
                            .getMainAttributes()
                            .getValue("Class-Path")
                            .split(" ", -1))
                    .containsExactlyInAnyOrderElementsOf(
                            jars().map(file -> "lib/" + file.getFileName()).toList());
        }
    }

    @Test
    void listsTheLicenceOfEveryThirdPartyJar() throws IOException {
        Path licences = home.resolve("licenses");
        Map<String, String> textsByJar = Files.readAllLines(licences.resolve("README.md")).stream()
                .filter(line -> line.matches("\\| [a-z].*"))
                .map(line -> line.split("\\|", -1))
                .collect(Collectors.toMap(cells -> cells[1].strip(), cells -> cells[3].strip()));
        assertThat(textsByJar.keySet())
                .as("the jars in src/main/dist/licenses/README.md")
                .containsExactlyInAnyOrderElementsOf(jars().filter(jar -> !isOurs(jar))
                        .map(ArchiveIT::artifact)
                        .toList());
        assertThat(textsByJar.values())
                .flatMap(texts -> List.of(texts.split(" ", -1)))
                .allSatisfy(
                        text -> assertThat(licences.resolve(text.toString())).exists());
        assertThat(home.resolve("LICENSE")).hasSameBinaryContentAs(Path.of("../LICENSE"));
    }

    @Test
    void holdsNoNativeCode() throws IOException {
        List<String> entries = new ArrayList<>();
        for (Path file : jars().toList()) {
            try (JarFile jar = new JarFile(file.toFile())) {
                jar.stream().map(ZipEntry::getName).forEach(name -> entries.add(artifact(file) + "/" + name));
            }
        }
        assertThat(entries).isNotEmpty();
        assertThat(entries.stream().filter(name -> name.matches("(?i).*\\.(so[.0-9]*|dll|dylib|jnilib|exe|a)")))
                .isEmpty();
    }

    @Test
    void namesEachModuleAfterItsArtifact() throws IOException {
        assertThat(jars().filter(ArchiveIT::isOurs))
                .isNotEmpty()
                .allSatisfy(jar -> assertThat(
                                ModuleFinder.of(jar).find(artifact(jar).replace("pintle-", "dev.pintle.")))
                        .isPresent());
    }

    private static Program.Call call(String... arguments) {
        return Program.Call.in(folder, List.of(arguments))
                .with("PATH", Programs.path())
                .with("PINTLE_JVM_CACHE", "off")
                .with("JAVA_HOME", System.getProperty("java.home"));
    }

    private static Stream<Path> jars() throws IOException {
        return children(home.resolve("lib")).stream()
                .filter(file -> file.toString().endsWith(".jar"));
    }

    private static boolean isOurs(Path jar) {
        return artifact(jar).startsWith("pintle-");
    }

    private static String artifact(Path jar) {
        return jar.getFileName().toString().replaceFirst("-\\d.*", "");
    }

    private static List<Path> children(Path parent) throws IOException {
        try (Stream<Path> children = Files.list(parent)) {
            return children.toList();
        }
    }
}
