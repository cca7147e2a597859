package dev.pintle.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each command that takes the trust flags uses a chart only if it verifies, with a key or with an identity. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
class TrustFlagsIT extends WithCosignKeys {
    private static final String WHO = "dev@example.com";
    private static final String NO_REGISTRY = "only an oci:// chart can carry a cosign signature";
    private static final List<String> READERS =
            List.of("show all", "template r", "install r", "upgrade --install r", "diff upgrade --install r");
    private static final List<String> FILLERS = List.of("dependency update", "dependency build");

    @AutoClose
    private final PrivateSigstore sigstore = new PrivateSigstore();

    private final String chart = "oci://" + path + "/a --version 1.0.0";
    private final String signing;
    private final String trust;

    TrustFlagsIT(boolean hasKey) {
        String root = " --plain-http --trusted-root " + sigstore.trustedRoot();
        signing = hasKey
                ? SIGN
                : root + " --fulcio-url " + sigstore.url() + " --rekor-url " + sigstore.url() + " --identity-token "
                        + sigstore.token(WHO);
        trust = hasKey
                ? TRUST
                : root + " --certificate-identity " + WHO + " --certificate-oidc-issuer " + PrivateSigstore.ISSUER;
    }

    @Test
    void aSignedChartIsUsedAndAnAlteredCacheIsNot() throws IOException {
        Cluster cluster = Cluster.shared();
        work.set("KUBECONFIG", cluster.kubeconfig(cluster.newNamespace()).toString());
        work.set("HELM_CONTENT_CACHE", work.path("content").toString());
        work.write("good/templates/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: signed}}\n");
        work.pintle("package good -d good.out");
        push("good", path, signing);
        work.pintle("pull " + chart + trust);
        assertThat(work.path("a-1.0.0.tgz")).hasSameBinaryContentAs(work.path("good.out/a-1.0.0.tgz"));

        for (String command : List.of("template r", "diff upgrade --install r")) {
            assertThat(afterAlteringTheCache(command + " " + chart)).contains("name: signed");
        }
        assertThat(afterAlteringTheCache("show chart " + chart)).contains("description: good");
        assertThat(afterAlteringTheCache("install r " + chart)).contains("STATUS: deployed");
        assertThat(afterAlteringTheCache("upgrade r " + chart)).contains("REVISION: 2");
        assertThat(work.pintle("get manifest r").out()).contains("name: signed");
        dependOn("oci://" + path);
        for (String command : FILLERS) {
            afterAlteringTheCache(command + " parent");
            assertThat(work.path("parent/charts/a-1.0.0.tgz")).hasSameBinaryContentAs(work.path("a-1.0.0.tgz"));
        }
    }

    @Test
    void aTagThatIsUnsignedOrHasMovedIsRefused() {
        String signed = push("good", path, signing);
        work.pintle("template r " + chart + trust);
        push("other", path, " --plain-http --replace-signed");
        assertAllRefuse(chart, "oci://" + path, "has no cosign signature");

        work.write("other/Chart.yaml", "apiVersion: v2\nname: a\nversion: 0.9.0\n");
        work.pintle("package other");
        work.pintle("push a-0.9.0.tgz oci://" + path + signing);
        registry.stored.put("1.0.0", registry.stored.get("0.9.0"));
        assertAllRefuse(chart, "oci://" + path, "the chart that was signed is a 0.9.0");
        assertThat(work.refusal("verify " + chart + trust)).contains("the chart that was signed is a 0.9.0");

        // The stand-in has the same content under every path.
        assertThat(work.refusal("pull oci://" + path + "/b:0.9.0" + trust)).contains("the chart that was signed is a");
        work.pintle("verify oci://" + path + "/b@" + signed + trust);
        registry.stored.put("stable", registry.stored.get("0.9.0"));
        work.pintle("verify oci://" + path + "/a:stable" + trust);
    }

    @Test
    void aSourceThatCannotCarryASignatureIsRefused() throws IOException {
        for (String local : List.of("good", "good.out/a-1.0.0.tgz")) {
            READERS.forEach(command -> assertRefused(command + " " + local, NO_REGISTRY));
        }
        dependOn("file://../good");
        FILLERS.forEach(command -> assertRefused(command + " parent", NO_REGISTRY));
        assertRefused("dependency update --recursive parent", NO_REGISTRY);
        assertRefused("template r parent --dependency-update", NO_REGISTRY);
        try (WebServer server = new WebServer()) {
            Files.copy(work.path("good.out/a-1.0.0.tgz"), server.folder().path().resolve("a-1.0.0.tgz"));
            work.pintle("repo index " + server.folder().path());
            work.pintle("repo add web " + server.url());
            work.pintle("template r web/a");
            for (String remote : List.of("web/a", "a --repo " + server.url(), server.url() + "/a-1.0.0.tgz")) {
                assertAllRefuse(remote, server.url(), NO_REGISTRY);
            }
        }
    }

    private String afterAlteringTheCache(String command) throws IOException {
        try (Stream<Path> files = Files.walk(work.path("content"))) {
            List<Path> entries = files.filter(Files::isRegularFile).toList();
            assertThat(entries).hasSize(1);
            Files.write(entries.get(0), Files.readAllBytes(work.path("other.out/a-1.0.0.tgz")));
        }
        return work.pintle(command + trust).out();
    }

    private void dependOn(String repository) {
        work.write(
                "parent/Chart.yaml",
                "apiVersion: v2\nname: parent\nversion: 1.0.0\ndependencies: [{name: a, version: 1.0.0, repository: '"
                        + repository + "'}]\n");
    }

    private void assertAllRefuse(String source, String repository, String reason) {
        assertRefused("pull " + source, reason);
        assertRefused("pull --untar " + source, reason);
        READERS.forEach(command -> assertRefused(command + " " + source, reason));
        dependOn(repository);
        FILLERS.forEach(command -> assertRefused(command + " parent", reason));
    }

    /** There is no cluster, so a command that went on to ask one would give another reason. */
    private void assertRefused(String command, String reason) {
        Program.Result result = work.run(InProcess.PINTLE, command + trust, "");
        assertThat(result.exit()).as(command).isEqualTo(1);
        assertThat(result.err()).as(command).contains(reason);
        if (!command.startsWith("dependency")) {
            assertThat(result.out()).as(command).isEmpty();
        }
        for (String name : List.of("a", "a-1.0.0.tgz", "parent/charts", "parent/Chart.lock")) {
            assertThat(work.path(name)).as(command).doesNotExist();
        }
    }
}
