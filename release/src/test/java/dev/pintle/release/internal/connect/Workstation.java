package dev.pintle.release.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.release.internal.kubeconfig.KubeFlags;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** A user's folder, variables and clock, with an HTTPS server to talk to. */
final class Workstation implements AutoCloseable {
    static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    /** A cluster entry for {@link #server}. In a kubeconfig, {@code ADDRESS} stands for its host and port. */
    static final String TRUSTED = "server: 'https://ADDRESS', certificate-authority: ca.pem";

    final Path folder;
    final LoopbackServer server;
    final Map<String, String> environment = new HashMap<>();
    final AtomicReference<Instant> time = new AtomicReference<>(START);

    private final List<Transport> transports = new ArrayList<>();

    Workstation(Path folder) throws IOException, GeneralSecurityException {
        this.folder = folder.toRealPath();
        this.server = LoopbackServer.secure(Identity.SERVER);
        environment.put("HOME", this.folder.toString());
        environment.put("KUBECONFIG", "config");
        write("ca.pem", Identity.AUTHORITY.certificatePem());
    }

    Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content.replace("ADDRESS", server.address()));
    }

    static String kubeconfig(String cluster, String user) {
        return "current-context: x\ncontexts: [{name: x, context: {cluster: c, user: u}}]\n"
                + "clusters: [{name: c, cluster: {" + cluster + "}}]\nusers: [{name: u, user: {" + user + "}}]\n";
    }

    Transport connect(String cluster, String user) throws IOException {
        return connect(cluster, user, "");
    }

    Transport connect(String cluster, String user, String flags) throws IOException {
        write("config", kubeconfig(cluster, user));
        return connect(flags);
    }

    Transport connect(String flags) {
        Transport transport = connector(flags).connect();
        transports.add(transport);
        return transport;
    }

    /** The flags are written as in {@code token=abc as-group=a,b}, or are null. */
    KubeconfigGateway connector(String flags) {
        JsonValue given = JsonValue.EMPTY;
        for (String flag : requireNonNullElse(flags, "")
                .replace("ADDRESS", server.address())
                .split(" ", -1)) {
            given = given.with(flag.replaceAll("=.*", ""), flag.substring(flag.indexOf('=') + 1));
        }
        return new KubeconfigGateway(
                new ProcessSettings(
                        new Environment(Map.copyOf(environment), folder), clock(), false, folder.resolve("account")),
                new KubeFlags(
                        given.text("kubeconfig"),
                        "",
                        given.text("context"),
                        given.text("server"),
                        given.text("token"),
                        given.text("ca"),
                        given.text("name"),
                        given.at("insecure").isPresent(),
                        given.text("as"),
                        given.at("as-group").isPresent()
                                ? List.of(given.text("as-group").split(",", -1))
                                : List.of()));
    }

    static Request get(String target) {
        return new Request("GET", target, "application/json", null, Duration.ofMinutes(1));
    }

    /** Sends a request, and returns what the server saw of it. */
    LoopbackServer.Call call(Transport transport) throws IOException, InterruptedException {
        fetch(transport);
        return server.lastCall();
    }

    /** The status and the body. */
    static String fetch(Transport transport) throws IOException, InterruptedException {
        try (HttpResponse response = transport.send(get("/version"))) {
            return response.status() + " " + new String(response.body().readAllBytes(), UTF_8);
        }
    }

    private Clock clock() {
        return ((InstantSource) time::get).withZone(ZoneOffset.UTC);
    }

    @Override
    public void close() throws IOException {
        transports.forEach(Transport::close);
        server.close();
    }
}
