package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients and daemons that are killed, stopped or out of memory. */
class DaemonFaultsIT {
    private static final String ENDLESS = "{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}";
    private static final String LARGE = "a: {{ repeat 500000 \"x\" }}\nv: {{ .Values.n }} {{ .Release.Namespace }}";

    private final Installation user = new Installation();

    @AfterEach
    void stopDaemons() throws IOException {
        user.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    void aSlowCallHoldsUpNoOtherAndEndsWithItsClient(String signal) throws IOException {
        ProcessHandle daemon = user.start();
        user.chart("slow", ENDLESS);
        Process client = user.spawn(user.call("template", "slow"));
        Installation.await("the render", () -> isRendering(daemon));
        assertThat(user.run(user.call("version")).text()).contains("v4.2.0");
        Installation.await("a served call", () -> user.counts().served() == 1);

        user.shell("kill -" + signal + " " + client.pid());
        Installation.await("the render's end", () -> !isRendering(daemon));
        assertThat(user.daemons()).containsExactly(daemon);
    }

    private boolean isRendering(ProcessHandle daemon) {
        return user.shell("cat /proc/" + daemon.pid() + "/task/*/comm").text().contains("pintle-worker");
    }

    @Test
    void aClosedPipeEndsTheCallAsItEndsAColdOne() {
        user.start();
        user.chart("large", LARGE);
        for (String before : List.of("", "trap '' PIPE; ")) {
            assertThat(user.shell(before + "\"$PINTLE\" template large | head -c 3; echo \" ${PIPESTATUS[0]}\""))
                    .isEqualTo(new Program.Result(0, "--- 141\n", ""));
        }
    }

    @Test
    void outputThatIsCutOffIsAFailure() throws Exception {
        ProcessHandle daemon = user.start();
        user.chart("large", LARGE);
        Process client = user.spawn(user.call("template", "large"));
        assertThat(client.getInputStream().read()).isEqualTo('-');
        daemon.destroyForcibly();
        client.getInputStream().readAllBytes();
        assertThat(new String(client.getErrorStream().readAllBytes(), UTF_8)).contains("the output is incomplete");
        assertThat(client.waitFor()).isEqualTo(1);
    }

    @Test
    void aStuckDaemonIsReplaced() throws IOException {
        ProcessHandle stuck = user.start();
        user.shell("kill -STOP " + stuck.pid());
        assertThat(user.run(user.call("version", "--short")).text()).startsWith("v4.2.0");
        Installation.awaitEnd(stuck);
        user.run(user.call("version"));
        Installation.await("a new daemon", () -> user.daemons().size() == 1);
    }

    @Test
    void aDaemonThatCanStartNoThreadEnds() throws IOException {
        user.shell("JAVA_TOOL_OPTIONS=-Xss512m \"$PINTLE\" daemon start");
        ProcessHandle daemon = user.daemons().get(0);
        // That leaves room for all but another stack.
        Program.Result result = user.shell("pid=" + daemon.pid() + """
                ; prlimit --pid $pid --as=$(($(grep VmSize /proc/$pid/status | tr -dc 0-9) * 1024 + (256 << 20))) &&
                JAVA_TOOL_OPTIONS=-Xss512m "$PINTLE" version --short
                """);
        assertThat(result.text()).startsWith("v4.2.0");
        Installation.awaitEnd(daemon);
        assertThat(user.folders()).as("what a killed daemon would leave").isEmpty();
    }

    @Test
    void aDaemonWithTooLittleMemoryLeavesTheErrorToAColdRun() {
        user.files.write("large.txt", "x".repeat(60 << 20));
        user.chart("shop", "a: 1");
        String script = "export JAVA_TOOL_OPTIONS=-Xmx40m; \"$PINTLE\" daemon start >/dev/null 2>&1;"
                + " \"$PINTLE\" template shop --set-file a=large.txt";
        Program.Result result = user.shell(script);
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("Error: out of memory");
    }

    @Test
    void eightClientsGetTheirOwnOutputWhileClientsAndDaemonsAreKilled() throws Exception {
        user.start();
        ExecutorService pool = Executors.newFixedThreadPool(8);
        AtomicBoolean isOver = new AtomicBoolean();
        AtomicInteger complete = new AtomicInteger();
        List<Future<?>> clients = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            int number = i;
            user.chart("client" + number + "/chart", "from: folder" + number + "\n" + LARGE);
            clients.add(pool.submit(() -> {
                Random random = new Random(number);
                while (!isOver.get()) {
                    complete.addAndGet(renderOrBeKilled(number, random) ? 1 : 0);
                }
                return null;
            }));
        }
        try {
            for (int round = 0; round < 3; round++) {
                int enough = complete.get() + 40;
                Installation.await(
                        "served calls",
                        () -> clients.stream().anyMatch(Future::isDone)
                                || (complete.get() >= enough && !user.daemons().isEmpty()));
                user.daemons().forEach(ProcessHandle::destroyForcibly);
            }
        } finally {
            isOver.set(true);
            pool.shutdown();
        }
        for (Future<?> client : clients) {
            client.get(2, TimeUnit.MINUTES);
        }
        user.start();
    }

    /** Says whether the render was complete. One that is not must have failed, and said why. */
    private boolean renderOrBeKilled(int number, Random random) throws Exception {
        int value = random.nextInt(1000);
        Path folder = user.files.path().resolve("client" + number);
        Process client =
                user.spawn(user.warm(Program.Call.in(folder, List.of("template", "chart", "--set", "n=" + value)))
                        .with("HELM_NAMESPACE", "space" + number));
        if (random.nextInt(4) == 0) {
            Thread.sleep(random.nextInt(60));
            client.destroyForcibly().waitFor();
            return false;
        }
        String output = new String(client.getInputStream().readAllBytes(), UTF_8).replace("x".repeat(500_000), "");
        String errors = new String(client.getErrorStream().readAllBytes(), UTF_8);
        if (client.waitFor() != 0) {
            assertThat(errors).contains("the output is incomplete");
            return false;
        }
        assertThat(output)
                .startsWith("---\n# Source: shop/templates/a.yaml\nfrom: folder" + number + "\na: \nv: " + value
                        + " space" + number + "\n");
        return true;
    }
}
