package dev.pintle.testbed.sigstore;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Real cosign in a workspace, with two key pairs that it made: {@code ours} and {@code theirs}. */
public final class Cosign {
    public static final String PASSWORD = "pässword";

    /** With these flags, cosign signs with {@code ours.key} and contacts only the registry. */
    public static final String SIGN =
            " --key ours.key --use-signing-config=false --tlog-upload=false --allow-http-registry -y ";

    /** With these flags, cosign verifies with {@code ours.pub} and contacts only the registry. */
    public static final String TRUST =
            " --key ours.pub --insecure-ignore-tlog --trusted-root root.json --allow-http-registry ";

    /** Contents by file name. Making a key takes long, so all tests share them. */
    private static final Map<String, String> KEYS = new HashMap<>();

    private final Program program = Programs.named("cosign");
    private final Workspace work;

    /** Writes the keys and an empty trusted root, {@code root.json}, into the workspace. */
    public Cosign(Workspace work) {
        this.work = work;
        work.set("COSIGN_PASSWORD", PASSWORD);
        work.write("root.json", "{\"mediaType\":\"application/vnd.dev.sigstore.trustedroot+json;version=0.1\"}");
        synchronized (KEYS) {
            for (String owner : List.of("ours", "theirs")) {
                if (!KEYS.containsKey(owner + ".pub")) {
                    run("generate-key-pair --output-key-prefix " + owner);
                    KEYS.put(owner + ".key", work.read(owner + ".key"));
                    KEYS.put(owner + ".pub", work.read(owner + ".pub"));
                }
            }
            KEYS.forEach(work::write);
        }
    }

    /** Runs a command, which must succeed, and returns its output. */
    public String run(String command) {
        return work.succeed(program, command).text();
    }
}
