package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./pintle}, with stand-ins for Maven and Java that note how they were called. CI runs the real thing on real charts. */
class LauncherTest {
    @TempDir
    private Path folder;

    private Path checkout;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("check out é");
        write(checkout.resolve("pom.xml"), "");
        write(checkout.resolve("cli/pom.xml"), "");
        write(checkout.resolve("cli/src/main/A.java"), "");
        write(
                checkout.resolve("cli/src/main/dist/lib/start.sh"),
                Files.readString(Path.of("src/main/dist/lib/start.sh")));
        script(checkout.resolve("pintle"), Files.readString(Path.of("../pintle")));
        script(folder.resolve("bin/mvn"), """
                #!/bin/sh
                echo built >> builds.txt
                echo chatter
                sleep 1
                [ ! -e broken ] && mkdir -p cli/target/launcher/lib && touch cli/target/launcher/pintle-cli.jar
                """);
        script(folder.resolve("jdk/bin/java"), """
                #!/bin/sh
                while [ "$1" != -jar ]; do shift; done
                [ -f "$2" ] && shift 2 && printf '[%s]' "$LC_ALL" "$@"
                """);
    }

    @Test
    void buildsOnceWhenTwoStartTogether() throws IOException {
        List<CompletableFuture<Program.Result>> runs = Stream.of(1, 2)
                .map(i -> CompletableFuture.supplyAsync(() -> run(checkout.resolve("pintle"))))
                .toList();
        assertThat(runs).map(run -> run.join().text()).containsOnly("[C.UTF-8][a b][]");
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void buildsAgainOnlyAfterASourceChange() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("bin/helm"), Path.of("../check out é/pintle"));
        assertThat(run(link).err()).isEqualTo("pintle: building...\n");
        assertThat(run(link).err()).isEmpty();
        Path replaced = checkout.resolve("target/launcher-builds/current").toRealPath();
        Files.setLastModifiedTime(replaced, FileTime.fromMillis(0));
        Files.delete(checkout.resolve("cli/src/main/A.java"));
        assertThat(run(link).exit()).isZero();
        assertThat(builds()).isEqualTo(2);
        assertThat(replaced).as("a build that may still be running").exists();
    }

    @Test
    void leavesTheCallersVariablesAsTheyAre() throws IOException {
        script(folder.resolve("jdk/bin/java"), "#!/bin/sh\necho $root $build $lib $java $jar $self\n");
        script(
                folder.resolve("caller"),
                "#!/bin/sh\nroot=1 build=2 lib=3 java=4 jar=5 self=6 exec '" + checkout.resolve("pintle") + "'\n");
        assertThat(run(folder.resolve("caller")).text()).isEqualTo("1 2 3 4 5 6\n");
    }

    @Test
    void aFailedOrKilledBuildBlocksNothing() throws IOException {
        write(checkout.resolve("broken"), "");
        Program.Result failed = run(checkout.resolve("pintle"));
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("chatter", "the build failed");
        Files.delete(checkout.resolve("broken"));
        Files.createSymbolicLink(checkout.resolve("target/launcher-builds/lock"), Path.of("99999999"));
        assertThat(run(checkout.resolve("pintle")).exit()).isZero();
    }

    private Program.Result run(Path launcher) {
        Map<String, String> environment = Map.of(
                "PATH",
                folder.resolve("bin") + ":" + Programs.path(),
                "JAVA_HOME",
                folder.resolve("jdk").toString(),
                "LC_ALL",
                "C");
        return Programs.at(launcher).run(new Program.Call(folder, List.of("a b", ""), environment, ""));
    }

    private int builds() throws IOException {
        return Files.readAllLines(checkout.resolve("builds.txt")).size();
    }

    private static void script(Path file, String text) throws IOException {
        assertThat(write(file, text).toFile().setExecutable(true)).isTrue();
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
