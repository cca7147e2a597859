package dev.pintle.repository.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.repository.internal.oci.Credential;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Docker's config file as people write it. In these texts, {@code '} stands for {@code "}. */
class RegistryConfigFileTest {
    private static final Credential LOGIN = Credential.ofLogin("u", "p:w1");

    @AutoClose
    final Scratch home = new Scratch();

    private final RegistryConfigFile config = new RegistryConfigFile(
            home.path().resolve("config.json"),
            new Environment(Map.of("PATH", home.path().toString()), home.path()));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'auths': {'r.test': {'auth': 'dTpw\\r\\nOncx\\n'}}}",
                "{'Auths': {'r.test': {'Username': 'u', 'PASSWORD': 'p:w1', 'auth': null}}}",
                "{'auths': {'r.test': {'Auth': 'dTpwOncx', 'username': 'old', 'password': 'old'}}}",
                "{'auths': {'https://R.test/v2/': {'auth': 'dTpwOncx'}, 'other.test': {'auth': '?'}}}",
                "{'auths': {'r.test/': {'auth': 'YTpi'}, 'r.test': {'auth': 'dTpwOncx'}}}",
                "{'auths': {'r.test': {}, 'r.test/': null, 'http://r.test': {'auth': 'dTpwOncx'}}}",
                "\uFEFF{\r\n'auths': {'r.test': {'auth': 'dTpwOncx'}}, 'credsStore': '', 'credHelpers': null}\r\n"
            })
    void findsTheLoginOnlyForItsHostAndLogoutRemovesIt(String text) {
        write(text);
        assertThat(config.find("r.test")).contains(LOGIN);
        assertThat(config.find("r.test:5000")).isEmpty();
        assertThat(config.find("r.test.example")).isEmpty();
        config.remove("r.test");
        assertThat(config.find("r.test")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF\r\n", "null", "{}", "{'auths': null}", "{'auths': {'r.test': null}}"})
    void anEmptyFileHasNoLoginAndTakesOne(String text) {
        write(text);
        assertThat(config.find("r.test")).isEmpty();
        config.save("r.test", LOGIN);
        assertThat(config.find("r.test")).contains(LOGIN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://index.docker.io/v1/", "docker.io", "index.docker.io", "registry-1.docker.io"})
    void dockerHubHasSeveralNames(String key) {
        write("{'auths': {'" + key + "': {'auth': 'dTpwdw'}}}");
        assertThat(List.of("docker.io", "index.docker.io", "registry-1.docker.io"))
                .allSatisfy(host -> assertThat(config.find(host)).contains(Credential.ofLogin("u", "pw")));
    }

    @Test
    void readsTokensAndAsksHelpers() {
        home.write("docker-credential-x", "#!/bin/sh\nread s\necho '{\"username\": \"<token>\", \"secret\": \"'$s'\"}'")
                .toFile()
                .setExecutable(true);
        write(
                "{'auths': {'r.test': {'auth': 'dTo=', 'IdentityToken': 'i', 'registryToken': 'r'}}, 'CredHelpers': {'https://h.test': 'x'}}");
        assertThat(config.find("r.test")).contains(new Credential("u", "", "i", "r"));
        assertThat(config.find("h.test")).contains(new Credential("", "", "h.test", ""));
        write("{'credsstore': 'x', 'auths': {'r.test': {}}}");
        assertThat(config.find("r.test")).contains(new Credential("", "", "r.test", ""));
    }

    @ParameterizedTest
    @CsvSource({
        "oci://a.test, oci://b.test",
        "a.test/x, a.test/y",
        "a.test/x, a.test",
        "docker.io/x, https://index.docker.io/v1/"
    })
    void logoutLeavesOtherLogins(String name, String other) throws IOException {
        write("{'auths': {'" + name + "': {'auth': 'dTpw'}, '" + other + "': {'auth': 'dTpw'}}}");
        config.remove(name);
        assertThat(Json.read(Files.readAllBytes(config.file())).fields("auths")).containsOnlyKeys(other);
    }

    @Test
    void aKeyWithAnySchemeIsForItsHostAlone() {
        write("{'auths': {'oci://a.test': {'auth': 'dTpwOncx'}}}");
        assertThat(config.find("a.test")).contains(LOGIN);
        assertThat(List.of("b.test", "oci"))
                .allSatisfy(host -> assertThat(config.find(host)).isEmpty());
    }

    @Test
    void numbersKeepTheirSpelling() {
        write("{'n': [12345678901234567891, 1.10, 1e999]}");
        config.save("r.test", LOGIN);
        assertThat(config.file()).content().contains("12345678901234567891,", "1.10,", "1e999");
    }

    @Test
    void loginAndLogoutKeepEverythingElse() throws IOException {
        write(
                "{'auths': {'o.test': {'Auth': 'YTpi\\n', 'email': 'é', 'x': null}}, 'proxies': {'a': [1, 2.5, true]}, 'credHelpers': {'h.test': 'x'}}");
        JsonValue before = Json.read(Files.readAllBytes(config.file()));
        config.save("r.test", LOGIN);
        assertThat(Json.read(Files.readAllBytes(config.file())).withoutAt("auths", "r.test"))
                .isEqualTo(before);
        config.remove("r.test");
        assertThat(Json.read(Files.readAllBytes(config.file()))).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'auths': s3cret}",
                "['s3cret']",
                "{'auths': ['s3cret']}",
                "{'auths': {'r.test': 's3cret'}}",
                "{'auths': {'r.test': {'auth': 's3cret'}}}",
                "{'auths': {'r.test': {'auth': 'u:s3cret'}}}"
            })
    void aBadFileIsNamedAndNotQuoted(String text) {
        write(text);
        assertThatThrownBy(() -> config.find("r.test"))
                .hasMessageContainingAll("invalid config format", "config.json")
                .hasMessageNotContaining("s3cret");
    }

    private void write(String text) {
        home.write("config.json", text.replace('\'', '"'));
    }
}
