package dev.pintle.cli.daemon;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** How a daemon starts and ends, and who reaches it. */
class DaemonLifeIT {
    private final Installation user = new Installation();

    @AfterEach
    void stopDaemons() throws IOException {
        user.close();
    }

    @Test
    void theFirstCommandStartsOneThatHoldsNothingOfIts() throws IOException {
        // The shell waits for the end of both pipes.
        assertThat(user.shell("{ SECRET=hunter2 \"$PINTLE\" version --short 2>&1 5>&4 | cat; } 4>&1 | cat")
                        .text())
                .startsWith("v4.2.0");
        Installation.await("a daemon", () -> user.daemons().size() == 1);
        ProcessHandle daemon = user.daemons().get(0);
        assertThat(Files.readString(Path.of("/proc/" + daemon.pid() + "/environ")))
                .doesNotContain("hunter2");
        user.run(user.call("version"));
        assertThat(user.run(user.call("daemon", "status")).text()).contains("PID: " + daemon.pid(), "CALLS SERVED: 1");
        assertThat(networkSocketsOf(daemon)).isEmpty();

        assertThat(user.run(user.call("daemon", "stop")).text()).contains("process " + daemon.pid());
        assertThat(DaemonFolder.isDaemon(daemon)).isFalse();
        assertThat(user.run(user.call("daemon", "status")).exit()).isEqualTo(1);
        assertThat(user.folders()).isEmpty();
    }

    private List<String> networkSocketsOf(ProcessHandle process) {
        String network = user.shell("cat /proc/net/{tcp,udp}*").text();
        return Pattern.compile("socket:\\[(\\d+)")
                .matcher(user.shell("ls -l /proc/" + process.pid() + "/fd").text())
                .results()
                .map(socket -> socket.group(1))
                .filter(inode -> network.contains(" " + inode + " "))
                .toList();
    }

    @Test
    void endsWhenItsFolderOrItsBuildIsGone() throws IOException {
        ProcessHandle first = user.start();
        user.shell("rm -r 'user cache'");
        Installation.awaitEnd(first);
        ProcessHandle second = user.start();
        user.shell("rm -r 'my tools é'");
        Installation.awaitEnd(second);
    }

    @Test
    void aContainerThatSharesTheHomeGetsItsOwn() throws IOException {
        Assumptions.assumeTrue(user.shell("unshare -Urm true").exit() == 0, "this system allows no namespaces");
        user.start();
        user.chart("shop", "from: host");
        user.chart("other", "from: container");
        Program.Result inside = user.shell("""
                unshare -Urm sh -c 'mount --bind other shop; "$PINTLE" daemon start; "$PINTLE" template shop
                  "$PINTLE" daemon status; "$PINTLE" daemon stop'
                """);
        assertThat(inside.text()).contains("from: container", "CALLS SERVED: 1").containsOnlyOnce("Stopped");
        assertThat(user.counts()).isEqualTo(new DaemonFolder.Counts(0, 0));
    }

    @Test
    void otherMemoryOptionsGetAnotherDaemonAndAnAgentNone() throws IOException {
        user.start();
        String small = "export JAVA_TOOL_OPTIONS=-Xmx200m JDK_JAVA_OPTIONS=-Xss2m _JAVA_OPTIONS=; ";
        assertThat(user.shell(small + "\"$PINTLE\" daemon start").exit()).isZero();
        assertThat(user.daemons()).hasSize(2);
        assertThat(user.shell(small + "\"$PINTLE\" version"))
                .isEqualTo(user.shell(small + "PINTLE_DAEMON=off \"$PINTLE\" version"));
        assertThat(user.shell(small + "\"$PINTLE\" daemon status").text()).contains("CALLS SERVED: 1");
        assertThat(user.run(user.call("daemon", "start").with("JDK_JAVA_OPTIONS", "-Dproxy=secret"))
                        .err())
                .contains("Error: no daemon can serve commands that have the Java option -Dproxy=...");
    }

    @Test
    void sharesCompiledPluginsWithColdRuns() throws IOException {
        user.chart("shop", "a: 1");
        user.files.write(
                "data/plugins/w/plugin.yaml",
                "{apiVersion: v1, name: w, type: postrenderer/v1, version: 1.0.0, runtime: extism/v1}");
        user.files.write("data/plugins/w/plugin.wasm", "\0asm\1\0\0\0");
        Path cache = Files.createDirectories(user.files.path().resolve("user cache/pintle"));
        try (FileChannel lock = FileChannel.open(cache.resolve("jvm.lock"), CREATE, WRITE)) {
            // So that no command sets out to make the JVM's cache.
            lock.lock();
            user.shell("unset PINTLE_JVM_CACHE; \"$PINTLE\" daemon start; \"$PINTLE\" template shop --post-renderer w");
        }
        Installation.await("a served call", () -> user.counts().served() == 1);
        assertThat(cache.resolve("wasm")).isNotEmptyDirectory();
    }

    @Test
    void rootLeavesAnotherUsersFolderAlone() throws IOException {
        String theirs = "mkdir -pm 700 'user cache/pintle/daemons'; chown 12345 'user cache/pintle/daemons'";
        Assumptions.assumeTrue(user.shell(theirs).exit() == 0, "only root can give a folder away");
        assertThat(user.run(user.call("daemon", "start")).err()).contains("a cache folder of your own");
        assertThat(user.folders()).isEmpty();
    }

    @Test
    void refusesAFolderThatOthersCanEnterAndAnUnknownSetting() {
        user.shell("mkdir -p 'user cache/pintle/daemons'; chmod 777 'user cache/pintle/daemons'");
        assertThat(user.run(user.call("daemon", "start")).err()).contains("must be yours, with the mode 700");
        assertThat(user.run(user.call("version").with("PINTLE_DAEMON", "maybe")).err())
                .isEqualTo("pintle: PINTLE_DAEMON must be on or off\n");
    }
}
