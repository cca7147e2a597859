package dev.pintle.consumers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Sops;
import dev.pintle.testbed.WasmPlugin;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.sigstore.Cosign;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A folder with what a user of the library has: charts, keys, a plugin, and a real cluster and registry. */
final class UsersMachine extends Workspace {
    static final String IDENTITY = "release@example.com";

    final PrivateSigstore sigstore;
    final String registry = OciRegistry.HTTPS.host() + "/" + UUID.randomUUID();

    UsersMachine() throws IOException {
        copy(Consumer.ROOT.resolve("examples/shop"), "examples/shop");
        write("secrets.yaml", new Sops(Path.of(environment().get("HOME"))).encrypt("yaml", "word: hidden\n", ""));
        write("secret.gpg", Files.readAllBytes(GnuPg.file("secret.gpg")));
        write("team.asc", Files.readAllBytes(GnuPg.file("curve.asc")));
        new Cosign(this).run("public-key --key ours.key --outfile cosign.pub");
        write("cosign.key", read("ours.key"));
        WasmPlugin.install(this, "cli", "", WasmPlugin.module("(call $print `wasm`)" + WasmPlugin.DONE));
        set(
                "KUBECONFIG",
                Cluster.shared().kubeconfig(Cluster.shared().newNamespace()).toString());
        sigstore = new PrivateSigstore();
        write("root.json", Files.readAllBytes(sigstore.trustedRoot()));
        sigstore.cosignVariables().forEach(this::set);
        set("SIGSTORE", sigstore.url());
        set("SIGSTORE_ID_TOKEN", sigstore.token(IDENTITY));
        set("SSL_CERT_FILE", OciRegistry.HTTPS.file("ca.crt").toString());
        set("REGISTRY", registry);
        set("PASSPHRASE", GnuPg.PASSPHRASE);
        set("PASSWORD", Cosign.PASSWORD);
        set("LC_ALL", "C.UTF-8");
    }

    void copy(Path from, String to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                write(to + "/" + from.relativize(file), Files.readAllBytes(file));
            }
        }
    }

    /** Compiles the files into {@code classes}, and returns the compiler's errors. */
    String compile(String pathOption, String path, String... files) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        errors,
                        Stream.concat(
                                        Stream.of(
                                                "-proc:none",
                                                "-encoding",
                                                "UTF-8",
                                                "-d",
                                                path("classes").toString(),
                                                pathOption,
                                                path),
                                        Stream.of(files).map(file -> path(file).toString()))
                                .toArray(String[]::new));
        return errors.toString(UTF_8);
    }

    /** Runs a class of {@code classes} in a JVM of its own. */
    Program.Result java(String pathOption, String path, String... rest) {
        List<String> arguments = new ArrayList<>(List.of(
                "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", pathOption, "classes" + File.pathSeparator + path));
        arguments.addAll(List.of(rest));
        return Programs.at(Path.of(System.getProperty("java.home"), "bin", "java"))
                .run(new Program.Call(path("."), arguments, environment(), ""));
    }

    @Override
    public void close() {
        sigstore.close();
        super.close();
    }
}
