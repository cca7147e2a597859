package dev.pintle.cli.options;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.sigstore.Cosign;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A workspace with the keys of {@link Cosign}, a registry, and two packaged charts of one name and version. */
abstract class WithCosignKeys {
    static final String SIGN = " --plain-http --cosign-key ours.key";
    static final String TRUST = " --plain-http --cosign-key ours.pub";

    @AutoClose
    final CliWorkspace work = new CliWorkspace();

    final Cosign cosign = new Cosign(work);

    @AutoClose
    final StandInRegistry registry = new StandInRegistry();

    final String path = registry.host() + "/charts";

    @BeforeEach
    void packageCharts() {
        for (String description : List.of("good", "other")) {
            work.write(
                    description + "/Chart.yaml",
                    "apiVersion: v2\nname: a\nversion: 1.0.0\ndescription: " + description + "\n");
            work.pintle("package " + description + " -d " + description + ".out");
        }
    }

    /** Returns the digest. Pushing the second chart moves the tag. */
    String push(String chart, String folder, String flags) {
        return work.pintle("push " + chart + ".out/a-1.0.0.tgz oci://" + folder + flags)
                .err()
                .replaceAll("(?s).*Digest: (\\S+).*", "$1");
    }
}
