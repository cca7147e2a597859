package dev.pintle.repository.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.GoFields;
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
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A {@code config.json} in Docker's format, and the helpers that it names. Fields that it does not know are kept. */
public record RegistryConfigFile(Path file, Environment environment) {
    private static final String AUTHS = "auths";
    private static final String HELPERS = "credHelpers";
    private static final String STORE = "credsStore";

    /** Docker Hub's login is filed under the address of its first index. */
    private static final String DOCKER_HUB_SERVER = "https://index.docker.io/v1/";

    private static final Set<String> DOCKER_HUB_HOSTS =
            Set.of("docker.io", "index.docker.io", RegistryClient.DOCKER_HUB);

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
        JsonValue auths = GoFields.map(config, AUTHS);
        return helper(config, server)
                .map(helper -> Stream.of(helper.get(server)))
                .orElseGet(() -> keysFor(server, auths).stream().map(key -> credential(auths.at(key), hostOf(key))))
                .filter(found -> !found.equals(Credential.NONE))
                .findFirst();
    }

    void save(String host, Credential login) {
        String server = serverOf(host);
        change(config -> {
            Optional<CredentialHelper> helper = helper(config, server);
            if (helper.isEmpty()) {
                if (login.username().contains(":")) {
                    throw new OperationFailure("bad credential format: colons(:) are not allowed in username");
                }
                String auth =
                        Base64.getEncoder().encodeToString((login.username() + ":" + login.password()).getBytes(UTF_8));
                return withoutEntries(config, List.of(server)).withAt(Map.of("auth", auth), AUTHS, server);
            }
            helper.get().store(server, login);
            return isBlank(config)
                    ? config.with(AUTHS, Map.of()).with(STORE, helper.get().name())
                    : config;
        });
    }

    /** Removes each spelling of the host or, if the name has a path, only the key with that very name. */
    void remove(String name) {
        boolean hasPath = withoutScheme(name).matches("(?s)[^/]*/.+");
        String server = hasPath ? name : serverOf(name);
        change(config -> {
            helper(config, server).ifPresent(helper -> helper.erase(server));
            return withoutEntries(config, hasPath ? List.of(name) : keysFor(server, GoFields.map(config, AUTHS)));
        });
    }

    private static JsonValue withoutEntries(JsonValue config, List<String> keys) {
        JsonValue rest = config;
        for (String section : GoFields.spellings(config, AUTHS)) {
            for (String key : keys) {
                rest = rest.withoutAt(section, key);
            }
        }
        return rest;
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
        // Editors on Windows start a file with a byte order mark.
        String text = Files.isRegularFile(file) ? LocalFiles.read(file).replaceFirst("^\u00EF\u00BB\u00BF", "") : "";
        JsonValue config;
        try {
            config = text.isBlank() ? JsonValue.EMPTY : Json.readKeepingNumbers(GoString.bytes(text));
        } catch (OperationFailure mayQuoteASecret) {
            throw undecodable("it is not JSON");
        }
        requireObject(config, "it");
        requireObject(config.at(AUTHS), AUTHS);
        return config;
    }

    private void requireObject(JsonValue value, String name) {
        if (value.isPresent() && !(value.value() instanceof Map)) {
            throw undecodable(name + " is not a JSON object");
        }
    }

    private OperationFailure undecodable(String reason) {
        return new OperationFailure("failed to decode config file at " + file + ": invalid config format: " + reason);
    }

    private Optional<CredentialHelper> helper(JsonValue config, String server) {
        JsonValue helpers = GoFields.map(config, HELPERS);
        return Stream.concat(
                        keysFor(server, helpers).stream().map(helpers::text), Stream.of(GoFields.text(config, STORE)))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .map(name -> new CredentialHelper(name, environment))
                .or(() -> isBlank(config) ? CredentialHelper.ofSystem(environment) : Optional.empty());
    }

    private static boolean isBlank(JsonValue config) {
        return GoFields.map(config, AUTHS).fields().isEmpty()
                && GoFields.map(config, HELPERS).fields().isEmpty()
                && GoFields.text(config, STORE).isEmpty();
    }

    /** The keys that name the server, its exact name first. People and old clients write a URL where the host belongs. */
    private static List<String> keysFor(String server, JsonValue byServer) {
        return byServer.fields().keySet().stream()
                .filter(key -> hostOf(key).equals(hostOf(server)))
                .sorted(Comparator.comparing(key -> !key.equals(server)))
                .toList();
    }

    private static String hostOf(String key) {
        String host = withoutScheme(key).toLowerCase(Locale.ROOT).replaceFirst("(?s)/.*", "");
        return DOCKER_HUB_HOSTS.contains(host) ? RegistryClient.DOCKER_HUB : host;
    }

    private static String withoutScheme(String key) {
        return key.replaceFirst("^[^/]*://", "");
    }

    private static String serverOf(String host) {
        return hostOf(host).equals(RegistryClient.DOCKER_HUB) ? DOCKER_HUB_SERVER : host;
    }

    private Credential credential(JsonValue entry, String host) {
        requireObject(entry, "the entry for " + host);
        // The base64 program breaks its output into lines.
        String auth = GoFields.text(entry, "auth").replaceAll("\\s", "");
        String[] login = auth.isEmpty()
                ? new String[] {GoFields.text(entry, "username"), GoFields.text(entry, "password")}
                : decode(auth).split(":", 2);
        if (login.length != 2) {
            throw new OperationFailure("invalid config format in " + file + ": auth must be base64 of username:password"
                    + "\nSee the entry for " + host);
        }
        return new Credential(
                login[0], login[1], GoFields.text(entry, "identitytoken"), GoFields.text(entry, "registrytoken"));
    }

    /** Empty if it is not base64. Padding may be missing. */
    private static String decode(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException mayQuoteASecret) {
            return "";
        }
    }
}
