package dev.pintle.release.internal.connect;

import static dev.pintle.release.internal.connect.Workstation.TRUSTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.json.Json;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.Identity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the plugins are shell scripts")
class ExecPluginTest extends AtAWorkstation {
    private static final String V1 = "client.authentication.k8s.io/v1";
    private static final String USUAL = "command: ./bin/plugin, interactiveMode: IfAvailable";

    @ParameterizedTest
    @CsvSource({"v1, 'command: ./bin/plugin, interactiveMode: Never'", "v1beta1, 'command: plugin'"})
    void aPluginGetsItsArgumentsAndOnlyTheGivenEnvironment(String version, String command) throws Exception {
        String api = "client.authentication.k8s.io/" + version;
        script("printf '%s\\n' \"$@\" \"$OWN $SHARED $LC_ALL\" \"$KUBERNETES_EXEC_INFO\" > seen");
        desk.write("answer", "{\"apiVersion\": \"" + api + "\", \"status\": {\"token\": \"a\\/b\"}}");
        desk.environment.putAll(Map.of("OWN", "outer", "SHARED", "shared"));
        String exec = command + ", apiVersion: " + api + ", args: ['a b', '$HOME;'], env: [{name: OWN, value: own}]";

        assertThat(token(desk.connect(TRUSTED, "exec: {" + exec + "}"))).isEqualTo("Bearer a/b");
        assertThat(Files.readAllLines(desk.folder.resolve("seen")))
                .containsExactly(
                        "a b",
                        "$HOME;",
                        "own shared ",
                        "{\"kind\":\"ExecCredential\",\"apiVersion\":\"" + api
                                + "\",\"spec\":{\"interactive\":false}}");
    }

    @Test
    void aPluginMayAskAboutTheCluster() throws Exception {
        script("printf %s \"$KUBERNETES_EXEC_INFO\" > seen");
        answer("token: t");
        String extension = ", extensions: [{name: client.authentication.k8s.io/exec, extension: {a: [1]}}]";

        token(desk.connect(TRUSTED + extension, user(USUAL + ", provideClusterInfo: true")));

        assertThat(Json.read(Files.readString(desk.folder.resolve("seen"))).fields("spec", "cluster"))
                .containsExactly(
                        entry("server", "https://" + desk.server.address()),
                        entry(
                                "certificate-authority-data",
                                Base64.getEncoder().encodeToString(Files.readAllBytes(desk.folder.resolve("ca.pem")))),
                        entry("config", Map.of("a", List.of(1L))));
    }

    @Test
    void anAnswerIsKeptUntilItExpires() throws Exception {
        Transport transport = connect("");
        answer("token: old, expirationTimestamp: '2030-01-01T02:00:00+01:00'");
        assertThat(token(transport)).isEqualTo("Bearer old");
        answer("token: new");
        desk.time.set(Workstation.START.plusSeconds(3600));
        assertThat(token(transport)).isEqualTo("Bearer old");
        desk.time.set(Workstation.START.plusSeconds(3601));
        assertThat(token(transport)).isEqualTo("Bearer new");
    }

    @Test
    void aRejectedAnswerIsReplacedOnce() throws Exception {
        Transport transport = connect("");
        desk.server.answerWith(
                call -> call.reply(call.header("Authorization").contains("Bearer new") ? 200 : 401, "x"));
        answer("token: old");
        assertThat(Workstation.fetch(transport)).isEqualTo("401 x");
        answer("token: new");
        assertThat(Workstation.fetch(transport)).isEqualTo("200 x");
        assertThat(desk.server.calls)
                .map(call -> call.header("Authorization").get(0))
                .containsExactly("Bearer old", "Bearer old", "Bearer new");
    }

    @Test
    void aNewCertificateGetsNewConnections() throws Exception {
        Transport transport = connect("");
        for (String name : List.of("alice", "bob")) {
            Identity client = Identity.AUTHORITY.issue("CN=" + name, "");
            answer("expirationTimestamp: '2020-01-01T00:00:00Z', clientCertificateData: "
                    + Json.write(client.certificatePem()) + ", clientKeyData: "
                    + Json.write(client.keyPem("EC PRIVATE KEY")));

            assertThat(desk.call(transport).client()).isEqualTo("CN=" + name);
        }
    }

    @Test
    void concurrentRequestsShareOneRun() throws Exception {
        Transport transport = connect("echo run >> runs; sleep 1");
        answer("token: t");

        List<Background.Task<String>> requests = Stream.generate(
                        () -> Background.start(() -> Workstation.fetch(transport)))
                .limit(4)
                .toList();

        for (Background.Task<String> request : requests) {
            assertThat(request.result()).isEqualTo("200 ok");
        }
        assertThat(Files.readAllLines(desk.folder.resolve("runs"))).containsExactly("run");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo 'log in first' >&2; exit 3          | token: secret           | failed with exit code 3: log in first
            echo secret; exit                        |                         | did not print an ExecCredential
            echo '{secret'; exit                     |                         | did not print an ExecCredential
            echo 'apiVersion: v0'; exit              |                         | plugin returned version v0
            head -1 answer; exit                     |                         | didn't return a status field
            true                                     | token: ""               | didn't return a token or cert/key pair
            true                                     | clientKeyData: secret   | only certificate or key, not both
            true                                     | token: secret, expirationTimestamp: soon | not RFC 3339: soon
            """)
    void aFailureIsExplainedWithoutTheOutput(String commands, String status, String message) throws IOException {
        Transport transport = connect(commands);
        answer(status);

        assertThatThrownBy(() -> token(transport))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("/version\": getting credentials: ", message)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            command: plugin, interactiveMode: Never, installHint: get it | executable plugin not found
            command: plugin, interactiveMode: Never, installHint: get it | get it
            command: ./ca.pem, interactiveMode: Never                    | Permission denied
            command: ./bin/plugin, interactiveMode: Always               | standard input is not a terminal
            """)
    void aPluginThatCannotRunIsExplained(String exec, String message) throws IOException {
        script("");
        desk.environment.put("PATH", "bin");
        Transport transport = desk.connect(TRUSTED, user(exec));

        assertThatThrownBy(() -> token(transport))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anInterruptEndsThePlugin() throws Exception {
        Transport transport = connect("echo $$ > draft; mv draft pid; sleep 100");
        Background.Task<String> request = Background.start(() -> token(transport));
        while (!Files.exists(desk.folder.resolve("pid"))) {
            Thread.sleep(10);
        }
        ProcessHandle plugin = ProcessHandle.of(Long.parseLong(
                        Files.readString(desk.folder.resolve("pid")).strip()))
                .orElseThrow();

        request.thread().interrupt();

        assertThatThrownBy(request::result).hasCauseInstanceOf(InterruptedException.class);
        assertThat(plugin.onExit()).succeedsWithin(Duration.ofSeconds(30));
    }

    private Transport connect(String commands) throws IOException {
        script(commands);
        return desk.connect(TRUSTED, user(USUAL));
    }

    private static String user(String exec) {
        return "exec: {apiVersion: " + V1 + ", " + exec + "}";
    }

    private void script(String commands) throws IOException {
        Path script = desk.write("bin/plugin", "#!/bin/sh\n" + commands + "\ncat answer\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        desk.environment.put("PATH", script.getParent() + ":/usr/bin:/bin");
    }

    private void answer(String status) throws IOException {
        desk.write("answer", "apiVersion: " + V1 + "\nkind: ExecCredential\nstatus: {" + status + "}");
    }

    private String token(Transport transport) throws IOException, InterruptedException {
        return String.join(",", desk.call(transport).header("Authorization"));
    }
}
