package dev.pintle.repository.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.oci.Credential;
import dev.pintle.repository.internal.oci.RegistryClient;
import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A {@code config.json} in Docker's format, and the helpers that it names. Fields that it does not know are kept. */
public record RegistryConfigFile(Path file, Environment environment) {
    static RegistryConfigFile ofDocker(Environment environment) {
        String folder = environment.variable("DOCKER_CONFIG");
        Path home = environment.path(environment.variable(Environment.WINDOWS ? "USERPROFILE" : "HOME"));
        return new RegistryConfigFile(
                (folder.isEmpty() ? home.resolve(".docker") : environment.path(folder)).resolve("config.json"),
                environment);
    }

    Optional<Credential> find(String host) {
        JsonValue config = read();
        String server = serverOf(host);
        return Optional.of(helper(config, server)
                        .map(helper -> helper.get(server))
                        .orElseGet(() -> credential(entry(config.at("auths"), server))))
                .filter(found -> !found.equals(Credential.NONE));
    }

    void save(String host, Credential login) {
        String server = serverOf(host);
        change(config -> {
            Optional<CredentialHelper> helper = helper(config, server);
            if (helper.isEmpty()) {
                String auth =
                        Base64.getEncoder().encodeToString((login.username() + ":" + login.password()).getBytes(UTF_8));
                return config.with("auths", config.at("auths").with(server, Map.of("auth", auth)));
            }
            helper.get().store(server, login);
            return isBlank(config)
                    ? config.with("auths", Map.of())
                            .with("credsStore", helper.get().name())
                    : config;
        });
    }

    void remove(String host) {
        String server = serverOf(host);
        change(config -> {
            helper(config, server).ifPresent(helper -> helper.erase(server));
            return config.at("auths", server).isPresent()
                    ? config.with("auths", config.at("auths").without(server))
                    : config;
        });
    }

    private void change(UnaryOperator<JsonValue> edit) {
        ConfigFileLock.guarding(file, environment).holding(() -> {
            JsonValue before = read();
            JsonValue after = edit.apply(before);
            if (!after.equals(before)) {
                AtomicFiles.writeSecret(
                        file, Json.indented(GoMaps.sorted(after), "\t").getBytes(UTF_8));
            }
            return after;
        });
    }

    private JsonValue read() {
        String text = Files.isRegularFile(file) ? LocalFiles.read(file) : "";
        try {
            return text.isBlank() ? JsonValue.EMPTY : Json.read(GoString.bytes(text));
        } catch (OperationFailure mayQuoteASecret) {
            throw new OperationFailure(
                    "failed to decode config file at " + file + ": invalid config format: it is not JSON");
        }
    }

    private Optional<CredentialHelper> helper(JsonValue config, String server) {
        return Stream.of(config.text("credHelpers", server), config.text("credsStore"))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .map(name -> new CredentialHelper(name, environment))
                .or(() -> isBlank(config) ? CredentialHelper.ofSystem(environment) : Optional.empty());
    }

    private static boolean isBlank(JsonValue config) {
        return config.fields("auths").isEmpty()
                && config.fields("credHelpers").isEmpty()
                && config.text("credsStore").isEmpty();
    }

    /** The server's entry under {@code auths}. Old clients wrote a URL where the host belongs. */
    private static JsonValue entry(JsonValue auths, String server) {
        return auths.at(server).isPresent()
                ? auths.at(server)
                : auths.fields().keySet().stream()
                        .filter(key -> key.replaceFirst("^https?://", "")
                                .replaceFirst("/.*", "")
                                .equals(server))
                        .findFirst()
                        .map(auths::at)
                        .orElse(JsonValue.MISSING);
    }

    private Credential credential(JsonValue entry) {
        String[] login = {entry.text("username"), entry.text("password")};
        if (!entry.text("auth").isEmpty()) {
            login = entry.text("auth").matches("(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?")
                    ? new String(Base64.getDecoder().decode(entry.text("auth")), UTF_8).split(":", 2)
                    : new String[0];
        }
        if (login.length != 2) {
            throw new OperationFailure(
                    "invalid config format in " + file + ": auth must be base64 of username:password");
        }
        return new Credential(login[0], login[1], entry.text("identitytoken"), entry.text("registrytoken"));
    }

    /** Docker Hub's login is filed under the address of its first index. */
    private static String serverOf(String host) {
        return host.equals("docker.io") || host.equals(RegistryClient.DOCKER_HUB)
                ? "https://index.docker.io/v1/"
                : host;
    }
}
