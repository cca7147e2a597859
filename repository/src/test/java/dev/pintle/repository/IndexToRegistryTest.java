package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.hosting.StandInRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is checked of a chart when a repository's index points into a registry. */
class IndexToRegistryTest extends WithARegistry {
    private final String manifest = push("1.0.0");

    @Test
    void aSignedChartMustHaveTheNameAskedForAndTheVersionListed() {
        for (String url : List.of(chart + ":1.0.0", chart + "@" + manifest)) {
            fetchVerified(listed("a", "name: a, version: v1.0.0", url));
            for (String fields : List.of("name: b, version: 1.0.0", "name: a, version: 1.0.0")) {
                assertThatThrownBy(() -> fetchVerified(listed("b", fields, url)))
                        .hasMessageContaining("b 1.0.0 is refused");
            }
            assertThatThrownBy(() -> fetchVerified(listed("a", "name: a, version: 9.0.0", url)))
                    .hasMessageContainingAll("a 9.0.0 is refused", "signed is a 1.0.0");
        }
    }

    @Test
    void theDigestMayBeThatOfTheArchiveOrOfTheManifest() {
        String archiveDigest =
                StandInRegistry.digestOf(pull(chart, PLAIN).archive().toBytes());
        for (String digest : List.of(manifest, archiveDigest.substring("sha256:".length()))) {
            assertThat(fetch(withDigest(digest)).fileName()).isEqualTo("a-1.0.0.tgz");
        }
        ChartReference stale = withDigest("f".repeat(64));
        assertThatThrownBy(() -> fetch(stale)).hasMessageContaining("digest mismatch");
        fetch(stale.checkDigest(false));
    }

    private ChartReference withDigest(String digest) {
        return listed("a", "name: a, version: 1.0.0, digest: '" + digest + "'", chart);
    }

    private ChartReference listed(String name, String fields, String url) {
        server.folder()
                .write(
                        "index.yaml",
                        "{apiVersion: v1, entries: {" + name + ": [{" + fields + ", urls: ['" + url + "']}]}}");
        return ChartReference.of(name).inRepository(server.url()).access(PLAIN);
    }

    private void fetchVerified(ChartReference reference) {
        fetch(reference.verifiedBy(anyChart -> {}));
    }

    private Download fetch(ChartReference reference) {
        return with(repositories -> repositories.fetch(reference));
    }
}
