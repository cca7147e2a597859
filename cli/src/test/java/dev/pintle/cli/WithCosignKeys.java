package dev.pintle.cli;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.OciRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A work with two key pairs that cosign made, {@code ours} and {@code theirs}, and two versions of a chart. */
abstract class WithCosignKeys {
    static final String SIGN = " --plain-http --cosign-key ours.key";
    static final String TRUST = " --plain-http --cosign-key ours.pub";
    static final String SBOM = " --type spdxjson --predicate sbom.json";
    /** With these, cosign contacts only the registry. */
    static final String COSIGN_SIGN =
            " --key ours.key --use-signing-config=false --tlog-upload=false --allow-http-registry -y ";

    static final String COSIGN_TRUST =
            " --key ours.pub --insecure-ignore-tlog --trusted-root root.json --allow-http-registry ";

    private static final Map<String, String> KEYS = new ConcurrentHashMap<>();
    private static final AtomicInteger PATHS = new AtomicInteger();

    private final Program cosign = Programs.named("cosign");

    @AutoClose
    final CliWorkspace work = new CliWorkspace();

    /** A chart in a registry, as {@code host/path@digest}. */
    record Pushed(String repository, String digest) {
        String tag(String suffix) {
            return digest.replace(':', '-') + suffix;
        }

        @Override
        public String toString() {
            return repository + "@" + digest;
        }
    }

    @BeforeEach
    void layOutFiles() throws IOException {
        work.set("COSIGN_PASSWORD", "pässword");
        for (String owner : List.of("ours", "theirs")) {
            if (!KEYS.containsKey(owner + ".pub")) {
                cosign("generate-key-pair --output-key-prefix " + owner);
                KEYS.put(owner + ".key", Files.readString(work.path(owner + ".key")));
                KEYS.put(owner + ".pub", Files.readString(work.path(owner + ".pub")));
            }
        }
        KEYS.forEach(work::write);
        work.write("root.json", "{\"mediaType\":\"application/vnd.dev.sigstore.trustedroot+json;version=0.1\"}");
        work.write("sbom.json", "{\r\n  \"spdxVersion\": \"SPDX-2.3\"\r\n}\r\n");
        for (String description : List.of("good", "other")) {
            work.write(
                    description + "/Chart.yaml",
                    "apiVersion: v2\nname: a\nversion: 1.0.0\ndescription: " + description + "\n");
            work.pintle("package " + description + " -d " + description + ".out");
        }
    }

    Program.Result cosign(String command) {
        return work.succeed(cosign, command);
    }

    static String freshPath(OciRegistry registry) {
        return registry.host() + "/cosign" + PATHS.incrementAndGet();
    }

    /** Both charts have one name and version, so pushing the second moves the tag. */
    Pushed push(String chart, String path, String flags) {
        String said = work.pintle("push " + chart + ".out/a-1.0.0.tgz oci://" + path + flags)
                .err();
        return new Pushed(path + "/a", said.replaceAll("(?s).*Digest: (\\S+).*", "$1"));
    }

    Pushed pushUnsigned() {
        return push("good", freshPath(OciRegistry.OPEN), " --plain-http");
    }
}
