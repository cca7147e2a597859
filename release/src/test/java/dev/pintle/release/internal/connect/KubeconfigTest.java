package dev.pintle.release.internal.connect;

import static dev.pintle.release.internal.connect.Workstation.TRUSTED;
import static dev.pintle.release.internal.connect.Workstation.kubeconfig;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.release.internal.kubeconfig.ConfigFields;
import dev.pintle.release.internal.kubeconfig.SelectedContext;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KubeconfigTest extends AtAWorkstation {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # KUBECONFIG  | flags              | server          | token | namespace
            a             |                    | https://a.test  | a     | first
            a:b           |                    | https://a.test  | a     | first
            b:a           |                    | https://b2.test | b     | second
            none::a:a     |                    | https://a.test  | a     | first
            empty:a       |                    | https://a.test  | a     | first
            choice:a:b    |                    | https://b2.test | a     | second
            b:a           | context=one        | https://b.test  | b     | default
            a:b           | context=two        | https://b2.test | a     | second
            a             | kubeconfig=b       | https://b2.test | b     | second
            ''            |                    | https://h.test  | h     | home
            a             | server=f.test:1    | f.test:1        | a     | first
            a             | token=flag         | https://a.test  | flag  | first
            none          | server=f.test:1    | f.test:1        | ''    | default
            """)
    void theFirstFileWinsAndFlagsWinOverIt(String list, String flags, String server, String token, String namespace)
            throws IOException {
        desk.write("a", """
                current-context: one
                contexts: [{name: one, context: {cluster: c, user: u, namespace: first}}]
                clusters: [{name: c, cluster: {server: "https://a.test"}}]
                users: [{name: u, user: {token: a}}]
                """);
        desk.write("b", """
                current-context: two
                contexts:
                - {name: one, context: {cluster: c, user: u}}
                - {name: two, context: {cluster: d, user: u, namespace: second}}
                clusters: [{name: c, cluster: {server: "https://b.test"}}, {name: d, cluster: {server: "https://b2.test"}}]
                users: [{name: u, user: {token: b}}]
                """);
        desk.write("choice", "current-context: two");
        desk.write("empty", "");
        desk.write(
                ".kube/config",
                kubeconfig("server: 'https://h.test'", "token: h").replace("user: u", "user: u, namespace: home"));
        desk.environment.put("KUBECONFIG", list.replace(":", File.pathSeparator));

        KubeconfigGateway connector = desk.connector(flags);
        SelectedContext destination = SelectedContext.choose(connector.overrides(), connector.process());

        assertThat(List.of(destination.cluster().server(), destination.user().token(), connector.namespace()))
                .containsExactly(server, token, namespace);
    }

    @Test
    void aRelativePathStartsAtTheFileThatNamesIt() throws Exception {
        desk.write(
                "one/config",
                kubeconfig("server: 'https://ADDRESS', certificate-authority: ../ca.pem", "")
                        .replaceAll("users:.*", ""));
        desk.write("two/config", "users: [{name: u, user: {tokenFile: token}}]");
        desk.write("one/token", "wrong");
        desk.write("two/token", "right");
        desk.environment.put("KUBECONFIG", "one/config" + File.pathSeparator + "two/config");

        assertThat(desk.call(desk.connect("")).header("Authorization")).containsExactly("Bearer right");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-16LE, false", "UTF-16BE, false", "UTF-8, true", "UTF-16LE, true"})
    void aFileMayBeSavedAsWindowsSavesIt(Charset charset, boolean json) throws Exception {
        String yaml = kubeconfig(TRUSTED, "token: t")
                .replace("ADDRESS", desk.server.address())
                .replace(" x", " büro");
        String text =
                json ? Json.write(ConfigFields.ofYaml(GoString.of(yaml)).tree()).replace(",", ",\n\t") : yaml;
        Files.writeString(desk.folder.resolve("config"), "\uFEFF" + text.replace("\n", "\r\n"), charset);

        assertThat(desk.call(desk.connect("context=büro")).header("Authorization"))
                .containsExactly("Bearer t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [                                                  |               | error loading config file "config":
            just text                                          |               | the document must be a map
            kind: Pod                                          |               | this is not a kubeconfig: its kind is "Pod"
            apiVersion: v2                                     |               | its apiVersion is "v2"
            users: {a: b}                                      |               | users must be a list
            users: [{user: {token: 123}}]                      |               | users[0].user.token must be a string
            users: [{user: {client-key-data: "!"}}]            |               | illegal base64 data in users[0].user.client-key-data
            contexts: [{name: x}, {name: x}]                   |               | duplicate name "x" in contexts
            current-context: gone                              |               | context was not found for specified context: gone
            contexts: [{name: b}, {name: a}]                   | context=no    | context "no" does not exist; the contexts are a, b
            contexts: [{name: a}]                              |               | the kubeconfig has no current-context
            contexts: [{name: a, context: {cluster: c}}]       | context=a     | no server found for cluster "c" of context "a"
            ''                                                 | kubeconfig=no | stat no: no such file or directory
            ''                                                 | kubeconfig=.  | is a directory
            """)
    void aFaultyFileIsExplainedAndMeansTheDefaultNamespace(String content, String flags, String message)
            throws IOException {
        desk.write("config", content);

        assertThatThrownBy(() -> desk.connect(flags))
                .isInstanceOf(OperationFailure.class)
                .hasMessageContaining(message);
        assertThat(desk.connector(flags).namespace()).isEqualTo("default");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*secret", "{{secret}}", "!!int secret", "'secret", "@secret"})
    void aPasswordThatBreaksTheYamlIsNotQuoted(String password) throws IOException {
        desk.write("config", "users:\n- user:\n    password: " + password);

        assertThatThrownBy(() -> desk.connect(""))
                .hasMessageContaining("yaml: line 3")
                .hasMessageNotContaining("secret");
    }

    @Test
    void withNoConfigurationNoAddressIsTried() {
        assertThatThrownBy(() -> desk.connect("token=t"))
                .hasMessageStartingWith("no configuration has been provided: there is no kubeconfig at config;");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://a.test               | https://a.test
            HTTPS://a.test:6443/k8s/c1/  | https://a.test:6443/k8s/c1
            a.test:8001                  | http://a.test:8001
            https://[::1]:6443           | https://[::1]:6443
            https://me:secret@a.test?q=1 | https://a.test
            """)
    void theServerIsAUrlOrAHostAndPort(String written, String shown) {
        assertThat(desk.connect("insecure server=" + written).server()).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://",
                "https://me:secret@a.test:port",
                "https://me:secret@a.test:99999",
                "ftp://me:secret@a.test",
                "://a"
            })
    void aBadServerIsRefusedWithoutBeingQuoted(String server) {
        assertThatThrownBy(() -> desk.connect("server=" + server))
                .hasMessageStartingWith("invalid configuration: ")
                .hasMessageNotContaining("secret");
    }
}
