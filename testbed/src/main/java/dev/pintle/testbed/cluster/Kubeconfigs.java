package dev.pintle.testbed.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Identity;
import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;

/** Writes kubeconfig files, each with one context named {@code testbed}. */
final class Kubeconfigs {
    private final AtomicInteger count = new AtomicInteger();
    private final Scratch folder;
    private final Authority authority;

    Kubeconfigs(Scratch folder, Authority authority) {
        this.folder = folder;
        this.authority = authority;
    }

    Path withToken(URI server, String namespace, String token) {
        return write(server, namespace, "token: " + token);
    }

    Path withCertificate(URI server, String namespace, Identity identity) {
        return write(
                server,
                namespace,
                "client-certificate-data: " + base64(identity.certificatePem()) + ", client-key-data: "
                        + base64(identity.keyPem()));
    }

    private Path write(URI server, String namespace, String user) {
        return folder.write(
                "kubeconfigs/" + count.incrementAndGet(),
                String.join(
                        "\n",
                        "apiVersion: v1",
                        "kind: Config",
                        "current-context: testbed",
                        "contexts: [{name: testbed, context: {cluster: testbed, user: testbed, namespace: " + namespace
                                + "}}]",
                        "users: [{name: testbed, user: {" + user + "}}]",
                        "clusters:",
                        "- name: testbed",
                        "  cluster:",
                        "    server: " + server,
                        "    certificate-authority-data: " + base64(authority.certificatePem()),
                        ""));
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
