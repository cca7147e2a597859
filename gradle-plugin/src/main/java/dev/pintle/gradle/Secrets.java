package dev.pintle.gradle;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.builds.BuildException;
import dev.pintle.builds.Login;
import dev.pintle.builds.ProxyServer;
import dev.pintle.builds.Registries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.gradle.api.provider.ProviderFactory;
import org.jspecify.annotations.Nullable;

/** The credentials in Gradle's properties, under the names that Gradle's own repositories use, and its proxies. */
record Secrets(ProviderFactory providers) {
    /** The logins of a task, given the server id of each host. */
    Registries.Logins logins(Map<String, String> hostServerIds) {
        return new Registries.Logins() {
            @Override
            public Login named(String serverId) {
                return new Login(require(serverId + "Username"), require(serverId + "Password"));
            }

            @Override
            public Optional<Login> ofHost(String host) {
                return hostServerIds.entrySet().stream()
                        .filter(server -> server.getKey().equalsIgnoreCase(host))
                        .findFirst()
                        .map(server -> named(server.getValue()));
            }
        };
    }

    /** That of a signing key. Empty if no server is named. */
    Optional<String> passphrase(@Nullable String serverId) {
        return Optional.ofNullable(serverId).map(id -> require(id + "Passphrase"));
    }

    private String require(String name) {
        String value = providers.gradleProperty(name).getOrElse("");
        if (value.isEmpty()) {
            throw new BuildException("set the Gradle property " + name
                    + ", in ~/.gradle/gradle.properties or as the variable ORG_GRADLE_PROJECT_" + name);
        }
        return value;
    }

    List<ProxyServer> proxies() {
        return Stream.of(proxy("http", "80"), proxy("https", "443"))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<ProxyServer> proxy(String protocol, String defaultPort) {
        return Optional.ofNullable(system(protocol + ".proxyHost"))
                .map(host -> new ProxyServer(
                        protocol,
                        host,
                        Integer.parseInt(requireNonNullElse(system(protocol + ".proxyPort"), defaultPort)
                                .strip()),
                        system(protocol + ".proxyUser"),
                        system(protocol + ".proxyPassword"),
                        system("http.nonProxyHosts")));
    }

    private @Nullable String system(String name) {
        return providers.systemProperty(name).getOrNull();
    }
}
