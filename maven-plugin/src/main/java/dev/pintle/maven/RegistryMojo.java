package dev.pintle.maven;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.maven.Failures.GoalFailure;
import dev.pintle.repository.Access;
import java.io.File;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.settings.Server;
import org.jspecify.annotations.Nullable;

/** A goal that talks to registries or chart repositories. */
abstract class RegistryMojo extends PintleMojo {
    private static final Pattern HOST = Pattern.compile("\\w+://(?:[^/?#]*@)?([^/?#]*)");

    /** Where charts are pushed, such as oci://registry.example.com/charts. */
    @Parameter(property = "pintle.registry")
    @Nullable
    String registry;

    /** The server in settings.xml with the login for the registry's host. Any other host's is the server whose id is that host. */
    @Parameter(property = "pintle.serverId")
    @Nullable
    String serverId;

    /** Reaches registries without TLS, and lets logins go to http:// repositories. */
    @Parameter(property = "pintle.plainHttp", defaultValue = "false")
    boolean plainHttp;

    /** The certificates, in PEM, that those of the servers must chain to. */
    @Parameter(property = "pintle.caFile")
    @Nullable
    File caFile;

    /** With no server for the host, a login that Helm or Docker has stored applies. */
    final Access accessTo(String url) {
        Access plain = Access.standard().plainHttp(plainHttp);
        Access access = caFile == null ? plain : plain.caFile(caFile.toPath());
        return serverFor(url)
                .map(server -> access.login(
                        requireNonNullElse(server.getUsername(), ""), requireNonNullElse(server.getPassword(), "")))
                .orElse(access);
    }

    private Optional<Server> serverFor(String url) {
        Optional<Server> server =
                serverId != null && registry != null && host(registry).equals(host(url))
                        ? Optional.of(settings().requireLogin(serverId))
                        : settings().server(host(url));
        if (server.isPresent() && !plainHttp && url.toLowerCase(Locale.ROOT).startsWith("http:")) {
            throw new GoalFailure(
                    "the login for " + host(url) + " would be sent without TLS: use https, or set plainHttp");
        }
        return server;
    }

    /** With its port, if the URL has one. */
    private static String host(String url) {
        Matcher parts = HOST.matcher(url);
        return parts.lookingAt() ? parts.group(1).toLowerCase(Locale.ROOT) : "";
    }
}
