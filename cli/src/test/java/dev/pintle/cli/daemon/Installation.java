package dev.pintle.cli.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The release archive, unpacked for one user whose daemons are stopped at the end. */
final class Installation implements AutoCloseable {
    final Scratch files = Scratch.onDisk();
    final Path launcher;

    Installation() {
        Path home = files.path().resolve("my tools é");
        home.toFile().mkdir();
        List<String> unpack = List.of("-xzf", System.getProperty("pintle.archive"), "--strip-components=1");
        assertThat(Programs.named("tar")
                        .run(Program.Call.in(home, unpack).with("PATH", Programs.path()))
                        .exit())
                .isZero();
        launcher = home.resolve("bin/pintle");
    }

    /** The call, with the variables that turn the daemon on. {@code $PINTLE} is the launcher. */
    Program.Call warm(Program.Call call) {
        return call.with("PATH", Programs.path())
                .with("JAVA_HOME", System.getProperty("java.home"))
                .with("XDG_CACHE_HOME", files.path().resolve("user cache").toString())
                .with("PINTLE_JVM_CACHE", "off")
                .with("PINTLE_DAEMON", "on")
                .with("PINTLE", launcher.toString());
    }

    Program.Call call(String... arguments) {
        return warm(Program.Call.in(files.path(), List.of(arguments)));
    }

    Program.Result run(Program.Call call) {
        return Programs.at(launcher).run(call);
    }

    Program.Result shell(String script) {
        return Programs.named("bash").run(call("-c", script));
    }

    /** Starts a command whose streams are pipes to this JVM. */
    Process spawn(Program.Call call) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(launcher.toString()).directory(call.folder().toFile());
        builder.command().addAll(call.arguments());
        builder.environment().clear();
        builder.environment().putAll(call.environment());
        return builder.start();
    }

    ProcessHandle start() {
        Program.Result started = run(call("daemon", "start"));
        assertThat(started.exit()).as(started.err()).isZero();
        return ProcessHandle.of(Long.parseLong(started.text().replaceAll("\\D", "")))
                .orElseThrow();
    }

    List<DaemonFolder> folders() throws IOException {
        return new Launcher(files.path().resolve("user cache/pintle/daemons"), "", launcher, launcher).folders();
    }

    /** The daemons that take calls. */
    List<ProcessHandle> daemons() throws IOException {
        List<ProcessHandle> daemons = new ArrayList<>();
        for (DaemonFolder folder : folders()) {
            folder.daemon().ifPresent(daemons::add);
        }
        return daemons;
    }

    DaemonFolder.Counts counts() throws IOException {
        assertThat(folders()).hasSize(1);
        return folders().get(0).counts();
    }

    void chart(String name, String template) {
        files.write(name + "/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
        files.write(name + "/templates/a.yaml", template);
    }

    static void await(String what, DaemonStarter.Condition condition) throws IOException {
        assertThat(DaemonStarter.holdsWithin(Duration.ofMinutes(1), condition))
                .as(what)
                .isTrue();
    }

    static void awaitEnd(ProcessHandle daemon) throws IOException {
        await("the daemon's end", () -> !DaemonFolder.isDaemon(daemon));
    }

    @Override
    public void close() throws IOException {
        for (ProcessHandle daemon : daemons()) {
            daemon.destroyForcibly();
            awaitEnd(daemon);
        }
        files.close();
    }
}
