package dev.pintle.cli.jvmcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The archive's launcher and the JVM's cache, on the JDK that runs the tests. */
@Isolated("Making a cache takes the whole machine")
@Execution(ExecutionMode.SAME_THREAD)
class JvmCacheIT {
    private static final List<String> TEMPLATE = List.of(
            "template", "shop", Path.of("../examples/shop").toAbsolutePath().toString());

    @TempDir
    private static Path folder;

    private static Path home;
    private static Program pintle;
    private static Program.Result uncached;
    private static List<Program.Result> firstRuns;

    /** The cache that those first runs left. Tests that damage it take a copy. */
    private static Path made;

    @BeforeAll
    static void runSeveralFirstCommandsAtOnce() throws IOException {
        // JDK 17 stores no class from a jar whose path has to be escaped in a URL.
        home = Files.createDirectory(folder.resolve(Runtime.version().feature() >= 25 ? "my tools é" : "tools"));
        system("tar", "-xzf", System.getProperty("pintle.archive"), "--strip-components=1", "-C", home.toString());
        pintle = Programs.at(home.resolve("bin/pintle"));
        uncached = pintle.run(call("off", TEMPLATE));
        Path caches = folder.resolve("my caches é");
        made = caches.resolve("pintle");
        Program.Call first = call("", TEMPLATE).with("XDG_CACHE_HOME", caches.toString());
        List<CompletableFuture<Program.Result>> runs = Stream.generate(() -> Background.call(() -> pintle.run(first)))
                .limit(3)
                .toList();
        firstRuns = runs.stream().map(CompletableFuture::join).toList();
        awaitMakers(made);
    }

    @Test
    void theFirstCommandsMakeOneCacheInSilence() throws IOException {
        assertThat(uncached.text()).contains("kind: Deployment");
        assertThat(firstRuns).containsOnly(uncached);
        assertThat(made.toFile().list())
                .containsExactlyInAnyOrder(
                        "crashes", "jvm.lock", entryIn(made).getFileName().toString());
        assertThat(loadsFromCache(made)).isTrue();
        assertThat(pintle.run(call(made.toString(), TEMPLATE))).isEqualTo(uncached);
    }

    @Test
    void aDamagedCacheIsPassedOverAndMadeAgain() throws IOException {
        Path copy = copyOfMade("damaged");
        try (RandomAccessFile classes =
                new RandomAccessFile(entryIn(copy).resolve(ClassSet.ALL.file).toFile(), "rw")) {
            // The JVM checks only the header, and would crash on the rest.
            classes.seek(1 << 20);
            classes.write(new byte[8 << 20]);
        }
        assertThat(pintle.run(call(copy.toString(), TEMPLATE))).isEqualTo(uncached);
        awaitMakers(copy);
        assertThat(loadsFromCache(copy)).isTrue();
    }

    @Test
    void aCacheThatTheJvmRefusesCostsOnlyTime() throws IOException {
        Path copy = copyOfMade("refused");
        Path classes = entryIn(copy).resolve(ClassSet.ALL.file);
        FileTime sealed = Files.getLastModifiedTime(classes);
        try (RandomAccessFile file = new RandomAccessFile(classes.toFile(), "rw")) {
            file.write(new byte[64]);
        }
        Files.setLastModifiedTime(classes, sealed);
        assertThat(pintle.run(call(copy.toString(), TEMPLATE))).isEqualTo(uncached);
    }

    @Test
    void theLogOfACrashGoesToAPrivateFolder() throws IOException {
        Path copy = copyOfMade("crashing");
        String crash = "-XX:+UnlockDiagnosticVMOptions -XX:AbortVMOnException=dev.pintle.cli.core.CommandException";

        pintle.run(call(copy.toString(), List.of("template", "--set", "password=hunter2"))
                .with("JAVA_TOOL_OPTIONS", crash));

        assertThat(copy.resolve("crashes")).isDirectoryContaining("glob:**/java-*.log");
        assertThat(Files.getPosixFilePermissions(copy.resolve("crashes")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(folder).isDirectoryNotContaining("glob:**/hs_err*");
    }

    @Test
    void aFolderThatCannotBeWrittenIsAnErrorOnlyOnRequest() throws IOException {
        String belowAFile = Files.createFile(folder.resolve("file")) + "/cache";
        assertThat(pintle.run(call(belowAFile, TEMPLATE))).isEqualTo(uncached);
        Program.Result asked = pintle.run(call(belowAFile, List.of("--make-jvm-cache")));
        assertThat(asked.exit()).isEqualTo(1);
        assertThat(asked.err()).startsWith("Error: cannot make the JVM's cache").hasLineCount(1);
    }

    @Test
    void offIsNoFolder() {
        assertThat(folder.resolve("off")).doesNotExist();
        assertThat(pintle.run(call("off", List.of("--make-jvm-cache"))).err()).contains("set PINTLE_JVM_CACHE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-XX:+UseG1GC",
                "-XX:+UseParallelGC",
                "-Xmx24m",
                "-Xms32m",
                "-Xms64m -Xmn64m",
                "-Xshare:off",
                "-Xmx40g",
                "-Xlog:gc:file=gc.log -XX:+UseZGC"
            })
    void theUsersOwnOptionsStillWork(String option) {
        Program.Result result = pintle.run(call(made.toString(), TEMPLATE).with("JAVA_TOOL_OPTIONS", option));
        assertThat(result.out()).as(result.err()).isEqualTo(uncached.out());
    }

    private static boolean loadsFromCache(Path cache) {
        return pintle.run(call(cache.toString(), List.of("version")).with("JDK_JAVA_OPTIONS", "-Xlog:class+load"))
                .out()
                .contains("dev.pintle.cli.Cli source: shared objects file");
    }

    /** A maker's command line names the folder. */
    private static void awaitMakers(Path cache) {
        Background.await(
                "the JVM's cache",
                () -> ProcessHandle.allProcesses()
                        .noneMatch(process ->
                                process.info().commandLine().orElse("").contains(cache.toString())));
    }

    private static Path copyOfMade(String name) {
        Path copy = folder.resolve(name);
        system("cp", "-pPR", made.toString(), copy.toString());
        return copy;
    }

    private static Path entryIn(Path cache) throws IOException {
        try (Stream<Path> all = Files.list(cache)) {
            return all.filter(entry -> Files.exists(entry.resolve(JvmCache.SEAL)))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static void system(String program, String... arguments) {
        Program.Result result = Programs.named(program).run(call("off", List.of(arguments)));
        assertThat(result.exit()).as(result.err()).isZero();
    }

    private static Program.Call call(String cache, List<String> arguments) {
        return Program.Call.in(folder, arguments)
                .with("PATH", Programs.path())
                .with("JAVA_HOME", System.getProperty("java.home"))
                .with("PINTLE_JVM_CACHE", cache);
    }
}
