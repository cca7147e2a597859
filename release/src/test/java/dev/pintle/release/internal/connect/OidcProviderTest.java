package dev.pintle.release.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.Throttle;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OidcProviderTest extends WithAnIdentityProvider {
    @Test
    void aValidTokenIsSentAsItIs() throws Exception {
        assertThat(sentBy(connect(KUBECONFIG.replace("EXPIRED", VALID)))).isEqualTo(VALID);
        assertThat(provider.calls).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"EXPIRED", "", "opaque", "a.%.c", "a.e30.c"})
    void anExpiredOrUnreadableTokenIsRefreshedOnce(String token) throws Exception {
        Transport transport = connect(KUBECONFIG.replace("EXPIRED", token));
        assertThat(List.of(sentBy(transport), sentBy(transport), sentBy(desk.connect(""))))
                .containsOnly(issued(1));
        assertThat(refreshes).hasValue(1);
    }

    @Test
    void aRefusedTokenIsRefreshedOnceForEachRequest() throws Exception {
        Transport transport = connect(KUBECONFIG.replace("EXPIRED", VALID));
        revoked.addAll(List.of(VALID, issued(1)));
        assertThat(Workstation.fetch(transport)).isEqualTo("401 ok");
        assertThat(Workstation.fetch(transport)).isEqualTo("200 ok");
        assertThat(desk.server.calls)
                .map(WithAnIdentityProvider::bearer)
                .containsExactly(VALID, issued(1), issued(1), issued(2));
    }

    @Test
    void withNoRefreshTokenTheServersRefusalShows() throws Exception {
        revoked.add(VALID);
        assertThat(Workstation.fetch(
                        connect(KUBECONFIG.replace("EXPIRED", VALID).replace("secret-0", ""))))
                .isEqualTo("401 ok");
        assertThat(desk.server.calls).hasSize(1);
    }

    @Test
    void aReopenedWatchGetsFreshCredentials() throws Exception {
        desk.server.answerWith(
                call -> call.reply(revoked.contains(bearer(call)) ? 401 : 200, "{\"type\": \"ADDED\"}\n"));
        ApiClient api = new ApiClient(connect(KUBECONFIG), new Throttle(0, 0), warning -> {}, () -> {});
        List<JsonValue> events = new ArrayList<>();
        api.watch(RequestPath.of("pods"), events::add);
        revoked.add(issued(1));
        api.watch(RequestPath.of("pods"), events::add);
        assertThat(events).hasSize(2);
        assertThat(desk.server.calls)
                .map(WithAnIdentityProvider::bearer)
                .containsExactly(issued(1), issued(1), issued(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void parallelRequestsShareOneRefresh(boolean isRefused) throws Exception {
        revoked.add(VALID);
        Transport transport = connect(isRefused ? KUBECONFIG.replace("EXPIRED", VALID) : KUBECONFIG);
        for (Background.Task<String> request : Stream.generate(
                        () -> Background.start(() -> Workstation.fetch(transport)))
                .limit(8)
                .toList()) {
            assertThat(request.result()).isEqualTo("200 ok");
        }
        assertThat(refreshes).hasValue(1);
    }

    @Test
    void whatAnotherProgramHasRefreshedMeanwhileIsUsed() throws Exception {
        Transport first = connect(KUBECONFIG);
        Transport second = desk.connect("");
        assertThat(List.of(sentBy(second), sentBy(first))).containsOnly(issued(1));
        revoked.add(issued(1));
        assertThat(sentBy(second)).isEqualTo(issued(2));
        revoked.add(issued(2));
        desk.time.set(Workstation.START.plus(Duration.ofDays(36_502)));
        assertThat(sentBy(first)).isEqualTo(issued(3));
    }

    @Test
    void whatAnotherProgramRefreshesAtTheSameMomentIsUsed() throws Exception {
        tokenEndpoint = call -> {
            write("config", KUBECONFIG.replace("EXPIRED", VALID).replace("secret-0", "secret-1"));
            call.reply(400, "{\"error\": \"invalid_grant\"}");
        };
        assertThat(sentBy(connect(KUBECONFIG))).isEqualTo(VALID);
    }

    @Test
    void aLoginThatUsersShareThroughAnAnchorIsSavedWhereItIsWritten() throws Exception {
        String shared = KUBECONFIG.replace("      config:", "      config: &login")
                + "- {name: twin, user: {auth-provider: {name: oidc, config: *login}}}\n";
        sentBy(connect(shared));
        assertThat(desk.folder.resolve("config"))
                .hasSameBinaryContentAs(
                        write("expected", shared.replace("EXPIRED", issued(1)).replace("secret-0", "secret-1")));
    }

    @Test
    void anIdTokenThatAnotherLoginSharesIsLeftAndRefreshedOnEachRun() throws Exception {
        String shared = KUBECONFIG.replace("id-token: ", "id-token: &old ") + "- {name: other, user: {token: *old}}\n";
        assertThat(List.of(sentBy(connect(shared)), sentBy(desk.connect("")))).containsExactly(issued(1), issued(2));
        assertThat(desk.folder.resolve("config"))
                .hasSameBinaryContentAs(write("expected", shared.replace("secret-0", "secret-2")));
    }

    @Test
    void aRefreshTokenThatCouldNotBeSavedIsNotSpent() throws Exception {
        String shared = KUBECONFIG.replace("refresh-token: ", "refresh-token: &old ")
                + "- {name: other, user: {token: *old}}\n";
        assertThatThrownBy(() -> sentBy(connect(shared)))
                .hasMessageContaining("another entry shares it through a YAML anchor")
                .hasMessageNotContaining("secret");
        assertThat(provider.calls).isEmpty();
        assertThat(desk.folder.resolve("config")).hasSameBinaryContentAs(write("expected", shared));
    }

    @Test
    void anotherLoginUnderTheSameNameIsNeitherUsedNorOverwritten() throws Exception {
        Transport transport = connect(KUBECONFIG);
        Path file = write("config", KUBECONFIG.replace("my app", "other app").replace("EXPIRED", VALID));

        assertThat(sentBy(transport)).isEqualTo(issued(1));
        assertThat(file).content(UTF_8).contains(VALID, "secret-0");
    }

    @Test
    void aRedirectTakesTheRefreshTokenToNoOtherServer() throws Exception {
        String moved = "HTTP/1.1 307 Moved\r\nContent-Length: 0\r\nLocation: https://";
        tokenEndpoint = call -> call.write(moved + desk.server.address() + "/\r\n\r\n");
        assertThatThrownBy(() -> sentBy(connect(KUBECONFIG))).hasMessageContaining("refusing to follow");
        assertThat(desk.server.calls).isEmpty();

        tokenEndpoint = call -> {
            tokenEndpoint = this::rotate;
            call.write(moved + provider.address() + "/new\r\n\r\n");
        };
        assertThat(sentBy(connect(KUBECONFIG))).isEqualTo(issued(1));
    }

    @Test
    void theClientSecretGoesInTheHeaderAndThenInTheForm() throws Exception {
        tokenEndpoint = call ->
                call.reply(call.header("Authorization").isEmpty() ? 200 : 401, "{\"id_token\": \"" + VALID + "\"}");
        assertThat(sentBy(connect(KUBECONFIG))).isEqualTo(VALID);
        assertThat(provider.calls.get(1).header("Authorization"))
                .containsExactly("Basic " + Base64.getEncoder().encodeToString("my+app:secret%26".getBytes(UTF_8)));
        assertThat(provider.calls.get(2).body())
                .isEqualTo("grant_type=refresh_token&refresh_token=secret-0&client_id=my+app&client_secret=secret%26");
        assertThat(desk.folder.resolve("config"))
                .content(UTF_8)
                .as("a refresh-token that was not rotated")
                .contains("secret-0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            400 | {"error": "invalid_grant", "error_description": "secret-0"} | failed to refresh token: status 400 invalid_grant. Log in again
            200 | {"error": "secret-0"}                                       | status 200.
            502 | <p>secret-0                                                 | status 502.
            200 | {"access_token": "secret"}                                  | the token response has no id_token
            200 | {"id_token": "secret\\n"}                                   | invalid header field value
            """)
    void aFailedRefreshShowsNoTokenAndChangesNothing(int status, String answer, String message) throws Exception {
        tokenEndpoint = call -> call.reply(status, answer);
        Transport transport = connect(KUBECONFIG);
        assertThatThrownBy(() -> sentBy(transport))
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
        assertThat(desk.server.calls).isEmpty();
        assertThat(desk.folder.resolve("config")).hasSameBinaryContentAs(write("expected", KUBECONFIG));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            refresh-token             | cannot refresh without refresh-token
            idp-issuer-url            | cannot refresh without idp-issuer-url
            client-id                 | cannot refresh without client-id
            idp-certificate-authority | certificate signed by unknown authority
            """)
    void aMissingSettingIsNamed(String setting, String message) throws Exception {
        Transport transport = connect(KUBECONFIG.replace(setting, "unused"));
        assertThatThrownBy(() -> sentBy(transport)).hasMessageContainingAll("oidc auth-provider of u", message);
    }

    @Test
    void theRefreshTokenIsNotSentWithoutTls() throws Exception {
        provider.answerWith(call -> call.reply(200, "{\"token_endpoint\": \"http://" + provider.address() + "\"}"));
        assertThatThrownBy(() -> sentBy(connect(KUBECONFIG))).hasMessageContaining("token_endpoint without TLS");
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "true, true"})
    void onlyTheTokensChangeInTheFile(boolean hasCrLf, boolean hasByteOrderMark) throws Exception {
        String text = (hasByteOrderMark ? "\uFEFF" : "") + KUBECONFIG.replace("\n", hasCrLf ? "\r\n" : "\n");
        sentBy(connect(text));
        assertThat(Files.readString(desk.folder.resolve("config")))
                .isEqualTo(Files.readString(
                        write("expected", text.replace("EXPIRED", issued(1)).replace("secret-0", "secret-1"))));
    }

    @Test
    void aSecondDocumentStays() throws Exception {
        sentBy(connect("# First.\n---\n" + KUBECONFIG + "---\nspare:   config\n"));
        assertThat(desk.folder.resolve("config"))
                .content(UTF_8)
                .contains(issued(1))
                .endsWith("\n---\nspare:   config\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void aKubeconfigInUtf16StaysSo(Charset charset) throws Exception {
        Path file = write("config", KUBECONFIG);
        String text = "\uFEFF" + Files.readString(file);
        Files.writeString(file, text, charset);
        sentBy(desk.connect(""));
        assertThat(file)
                .hasBinaryContent(text.replace(EXPIRED, issued(1))
                        .replace("secret-0", "secret-1")
                        .getBytes(charset));
    }

    @Test
    void aKubeconfigInJsonStaysJson() throws Exception {
        sentBy(connect(AS_JSON));
        assertThat(desk.folder.resolve("config"))
                .hasSameBinaryContentAs(write(
                        "expected",
                        AS_JSON.replace("\"secret-0\"", "\"secret-1\", \"id-token\": \"" + issued(1) + "\"")));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "has no file modes")
    void theFileThatDefinesTheUserIsChangedAndKeepsItsModeAndItsLink() throws Exception {
        Path real = Files.setPosixFilePermissions(
                write("dotfiles/real", KUBECONFIG), PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(desk.folder.resolve("second"), real);
        Path first = write("first", "current-context: x");
        Path third = write("third", KUBECONFIG);
        desk.environment.put("KUBECONFIG", "first:second:third");
        sentBy(desk.connect(""));
        assertThat(link).isSymbolicLink().content(UTF_8).contains(issued(1));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
        assertThat(first).hasContent("current-context: x");
        assertThat(third).content(UTF_8).contains(EXPIRED);
        assertThat(desk.folder.toFile().list()).containsOnly("ca.pem", "dotfiles", "first", "second", "third");
        assertThat(desk.folder.resolve("dotfiles").toFile().list()).containsOnly("real");
    }

    private Transport connect(String kubeconfig) throws IOException {
        write("config", kubeconfig);
        return desk.connect("");
    }

    private String sentBy(Transport transport) throws IOException, InterruptedException {
        return bearer(desk.call(transport));
    }
}
