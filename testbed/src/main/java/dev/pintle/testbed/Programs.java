package dev.pintle.testbed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Assumptions;

/** Finds and runs the real programs that tests need. */
public final class Programs {
    private static final int TIMEOUT_MINUTES = 5;

    /** Each Helm whose version has been checked, by its name on the PATH. */
    private static final Map<String, Program> HELMS = new ConcurrentHashMap<>();

    private Programs() {}

    /** Helm 4.2.0 from the PATH. Without it the test is skipped, or in CI it fails. */
    public static Program helm() {
        return HELMS.computeIfAbsent("helm", name -> helm(name, "4.2.0"));
    }

    /** Helm 3.19.0, which the PATH has as {@code helm3}. */
    public static Program helm3() {
        return HELMS.computeIfAbsent("helm3", name -> helm(name, "3.19.0"));
    }

    private static Program helm(String name, String wanted) {
        Program helm = named(name);
        String version = helm.run(Program.Call.in(Path.of("").toAbsolutePath(), List.of("version", "--short")))
                .text();
        require(
                version.startsWith("v" + wanted) && !version.contains("pintle"),
                name + " is " + version.strip() + ", not " + wanted);
        // Tests start Helm thousands of times, and collecting garbage is a fifth of its start.
        return call -> helm.run(call.with("GOGC", "400"));
    }

    public static Program named(String name) {
        return at(locate(name));
    }

    /** A program's file on the PATH. Without it the test is skipped, or in CI it fails. A unit test may not ask. */
    public static Path locate(String name) {
        if (inUnitTests()) {
            throw new AssertionError("This test needs " + name + ", but `mvn test` runs no outside program."
                    + " Move it to a class whose name ends in IT, which `mvn verify` runs.");
        }
        Optional<Path> found = Arrays.stream(path().split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), name + " is not on the PATH");
        return found.orElseThrow().toAbsolutePath();
    }

    public static Program at(Path executable) {
        return call -> run(executable, call);
    }

    public static String path() {
        return System.getenv().getOrDefault("PATH", "");
    }

    /** Runs a tool of the testbed's own on standard output, and ends the JVM with its exit code. */
    public static void exitWith(ToIntFunction<PrintStream> tool) {
        System.exit(tool.applyAsInt(System.out));
    }

    /** Whether Surefire chose the running tests itself. With {@code -Dtest} it runs any class, and recording needs Helm. */
    private static boolean inUnitTests() {
        return Boolean.getBoolean("pintle.unitTests")
                && System.getProperty("test") == null
                && System.getProperty("pintle.record") == null;
    }

    private static void require(boolean met, String problem) {
        String message = problem + "; .ci/install-tools installs it";
        if (!met && System.getenv("CI") != null) {
            throw new AssertionError(message);
        }
        Assumptions.assumeTrue(met, message);
    }

    private static Program.Result run(Path executable, Program.Call call) {
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        command.addAll(call.arguments());
        try (Scratch streams = new Scratch()) {
            Path out = streams.path().resolve("out");
            Path err = streams.path().resolve("err");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(call.folder().toFile())
                    .redirectInput(streams.write("in", call.input()).toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().clear();
            builder.environment().putAll(call.environment());
            Process process = builder.start();
            if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
                process.destroyForcibly();
                throw new AssertionError(command + " did not end");
            }
            return new Program.Result(
                    process.exitValue(), Files.readString(out, ISO_8859_1), new String(Files.readAllBytes(err), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }
}
