package dev.pintle.release.internal.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kubeconfig that is bind-mounted by itself, as in a container. The mounts end with their private namespace. */
@EnabledOnOs(OS.LINUX)
class MountedKubeconfigIT {
    /** Whole pages, so that one byte more needs another. */
    private static final String OLD = "#".repeat(1 << 16);

    private static final String ADDED = "\nkind: Config\n";

    @TempDir
    Path folder;

    public static void main(String[] arguments) throws IOException {
        KubeconfigWriter.replace(Path.of(arguments[0]), (OLD + ADDED).getBytes(UTF_8), new byte[] {' '});
    }

    @BeforeEach
    void prepare() throws IOException {
        for (String name : List.of("kube", "tmp", "disk")) {
            Files.createDirectory(folder.resolve(name));
        }
        Files.writeString(folder.resolve("real"), OLD);
        Files.createFile(folder.resolve("kube/config"));
        assumeFalse(inNamespace("mount -t tmpfs none disk").failed(), "this user may not make a mount namespace");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "mount --bind kube kube && mount -o remount,bind,ro kube"})
    void itIsWrittenInPlace(String folderMount) {
        Program.Result result = inNamespace(folderMount + " && mount --bind real kube/config && save");
        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(folder.resolve("real")).content(UTF_8).isEqualTo(OLD + ADDED);
        assertThat(folder.resolve("kube").toFile().list()).containsOnly("config");
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void onAFullDiskItKeepsItsContentAndTheNewOneIsKeptBesideIt() throws IOException {
        Program.Result result = inNamespace("mount -t tmpfs -o size=64k none disk && cp real disk/"
                + " && mount --bind disk/real kube/config && { save; cp disk/real after; }");
        assertThat(folder.resolve("after")).content(UTF_8).isEqualTo(OLD);
        String named = result.err().replaceAll("(?s).*?The whole new kubeconfig is in (\\S+).*", "$1");
        assertThat(folder.resolve(named)).content(UTF_8).isEqualTo(OLD + ADDED);
    }

    private Program.Result inNamespace(String script) {
        String save = "save() { \"$JAVA\" -Djava.io.tmpdir=tmp " + getClass().getName() + " kube/config; }; ";
        return Programs.named("unshare")
                .run(Program.Call.in(folder, List.of("--map-root-user", "--mount", "sh", "-c", save + script))
                        .with("PATH", Programs.path())
                        .with(
                                "JAVA",
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString())
                        .with("CLASSPATH", System.getProperty("java.class.path")));
    }
}
