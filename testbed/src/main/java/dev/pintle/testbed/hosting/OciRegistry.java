package dev.pintle.testbed.hosting;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;

/** Docker's registry. Each kind starts on first use, serves the whole JVM, and stops with it. */
public enum OciRegistry {
    OPEN,
    /** Wants the {@link Account}'s password. */
    BASIC,
    /** Wants a bearer token, which its {@link TokenServer} gives the {@link Account}. */
    TOKEN,
    /** Speaks TLS. */
    HTTPS,
    /** Speaks TLS, and wants a client certificate. */
    TLS;

    private static final Authority AUTHORITY = new Authority();
    private static final Map<OciRegistry, Running> RUNNING = new EnumMap<>(OciRegistry.class);

    private record Running(String host, Path folder) {}

    public String host() {
        return running(this).host();
    }

    /** The flags with which Helm gets through to it, apart from a login. */
    public String flags() {
        return this == TLS
                ? "--ca-file " + file("ca.crt") + " --cert-file " + file("own.crt") + " --key-file " + file("own.key")
                : this == HTTPS ? "--ca-file " + file("ca.crt") : "--plain-http";
    }

    /** The authority's {@code ca.crt}, or {@code own.crt} and {@code own.key}, which serve as a client certificate. */
    public Path file(String name) {
        return running(this).folder().resolve(name);
    }

    private static synchronized Running running(OciRegistry kind) {
        return RUNNING.computeIfAbsent(kind, OciRegistry::start);
    }

    private Running start() {
        Path program = Programs.locate("docker-registry");
        Scratch folder = Scratch.onDisk();
        int port = Loopback.freePorts(1).get(0);
        folder.write("ca.crt", AUTHORITY.certificatePem());
        folder.write("own.crt", AUTHORITY.server().certificatePem());
        folder.write("own.key", AUTHORITY.server().keyPem());
        folder.write(
                "config.yml",
                "version: 0.1\nstorage: {filesystem: {rootdirectory: "
                        + folder.path().resolve("data") + "}}\nhttp:\n  addr: " + Loopback.HOST + ":" + port + "\n"
                        + settings(folder));
        try {
            Path log = folder.path().resolve("log");
            Process process = new ProcessBuilder(program.toString(), "serve", "config.yml")
                    .directory(folder.path().toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                process.destroyForcibly().onExit().join();
                folder.close();
            }));
            Background.await("the registry, whose log is " + log, () -> Loopback.isListening(port));
            return new Running(Loopback.HOST + ":" + port, folder.path());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String settings(Scratch folder) {
        return switch (this) {
            case OPEN -> "";
            case HTTPS -> "  tls: {certificate: own.crt, key: own.key}\n";
            case TLS -> "  tls: {certificate: own.crt, key: own.key, clientcas: [ca.crt]}\n";
            case BASIC -> {
                folder.write(
                        "users",
                        Account.USER + ":" + OpenBSDBCrypt.generate(Account.PASSWORD.toCharArray(), new byte[16], 4)
                                + "\n");
                yield "auth: {htpasswd: {realm: testbed, path: users}}\n";
            }
            case TOKEN -> {
                WebServer tokens = new WebServer();
                Runtime.getRuntime().addShutdownHook(new Thread(tokens::close));
                tokens.on("/token", new TokenServer(AUTHORITY));
                yield "auth: {token: {realm: '" + tokens.url() + "/token', service: " + TokenServer.NAME + ", issuer: "
                        + TokenServer.NAME + ", rootcertbundle: ca.crt}}\n";
            }
        };
    }
}
