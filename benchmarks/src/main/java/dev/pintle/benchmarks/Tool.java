package dev.pintle.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/**
 * Helm, or Pintle's launcher on one JDK.
 *
 * @param environment what it needs on top of a call's own variables
 */
record Tool(String name, Path executable, Map<String, String> environment) {
    private static final int KIBIBYTE = 1024;

    /** Starting a process from Java and under GNU time takes a few milliseconds, which are no part of the command. */
    private static final double OVERHEAD_SECONDS = overhead();

    private static final String JVM_CACHE = "PINTLE_JVM_CACHE";

    /** With the JVM's cache made, as after a user's first command. */
    static Tool pintle(Path launcher, Path jdk, Path scratch) throws IOException {
        Path release = jdk.resolve("release");
        Matcher version = Pattern.compile("JAVA_VERSION=\"(\\d+)")
                .matcher(Files.exists(release) ? Files.readString(release) : "");
        if (!version.find()) {
            throw new IllegalArgumentException(jdk + " is not the home of a JDK");
        }
        Tool pintle = new Tool(
                "JDK " + version.group(1),
                launcher,
                Map.of(
                        "PATH",
                        Programs.path(),
                        "JAVA_HOME",
                        jdk.toString(),
                        JVM_CACHE,
                        Files.createTempDirectory(scratch, "jvm").toString()));
        pintle.run(Program.Call.in(scratch, List.of("--make-jvm-cache")));
        return pintle;
    }

    Tool withoutJvmCache() {
        return with(JVM_CACHE, "off");
    }

    Tool withDaemon() {
        return with("PINTLE_DAEMON", "on");
    }

    private Tool with(String variable, String value) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.put(variable, value);
        return new Tool(name, executable, changed);
    }

    /** Where the launcher has compiled Wasm plugins kept. */
    Path wasmCache() {
        return Path.of(requireNonNull(environment.get(JVM_CACHE)), "wasm");
    }

    /** @throws IllegalStateException if the command fails */
    Usage measure(Program.Call call) {
        Usage gross = run(call);
        return new Usage(gross.seconds() - OVERHEAD_SECONDS, gross.peakBytes(), gross.output());
    }

    /** A test that fails has run all the same. */
    Usage measureTests(Program.Call call) {
        return run(call, 1);
    }

    private static double overhead() {
        Tool nothing = new Tool("true", Programs.locate("true"), Map.of());
        Program.Call call = new Program.Call(Path.of("."), List.of(), Map.of(), "");
        return Statistics.median(
                DoubleStream.generate(() -> nothing.run(call).seconds()).limit(30));
    }

    private Usage run(Program.Call call) {
        return run(call, 0);
    }

    private Usage run(Program.Call call, int highestExit) {
        try (Scratch streams = new Scratch()) {
            Path peak = streams.path().resolve("peak");
            Path out = streams.path().resolve("out");
            Path err = streams.path().resolve("err");
            ProcessBuilder builder = new ProcessBuilder(
                            Programs.locate("time").toString(),
                            "--quiet",
                            "-f",
                            "%M",
                            "-o",
                            peak.toString(),
                            executable.toString())
                    .directory(call.folder().toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.command().addAll(call.arguments());
            builder.environment().clear();
            builder.environment().putAll(call.environment());
            builder.environment().putAll(environment);
            long start = System.nanoTime();
            int exit = builder.start().waitFor();
            double seconds = (System.nanoTime() - start) / 1e9;
            if (exit > highestExit) {
                throw new IllegalStateException(
                        name + " " + String.join(" ", call.arguments()) + " failed: " + Files.readString(err));
            }
            return new Usage(
                    seconds,
                    KIBIBYTE * Long.parseLong(Files.readString(peak).strip()),
                    Files.readString(out, ISO_8859_1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
