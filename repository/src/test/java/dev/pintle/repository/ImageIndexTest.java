package dev.pintle.repository;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.hosting.WebServer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Charts behind image indexes. */
class ImageIndexTest extends WithARegistry {
    private static final String OCI = "application/vnd.oci.image.index.v1+json";

    @ParameterizedTest
    @ValueSource(strings = {OCI, "application/vnd.docker.distribution.manifest.list.v2+json"})
    void aNestedChartIsFoundBesideImagesAndGoesByTheOutermostDigest(String type) {
        String digest = index("1.0.0", type, storeImage("image"), index("inner", type, push("1.0.0")));
        for (String suffix : List.of("", ":1.0.0", "@" + digest, ":1.0.0@" + digest)) {
            events.clear();
            assertThat(pull(chart + suffix, PLAIN).archive().load().version()).isEqualTo("1.0.0");
            assertThat(events.stream().filter(RepositoryEvent.Pulled.class::isInstance))
                    .hasSize(1);
            OciChart found = with(repositories ->
                    repositories.resolve(ChartReference.of(chart + suffix).access(PLAIN)));
            assertThat(found.digest()).isEqualTo(digest);
        }
    }

    @Test
    void ofSeveralChartsTheTagsVersionWinsAndElseTheLast() {
        String[] charts = {push("1.0.0"), push("2.0.0")};
        index("1.0.0", OCI, charts);
        index("stable", OCI, charts);
        assertThat(pull(chart + ":1.0.0", PLAIN).archive().load().version()).isEqualTo("1.0.0");
        assertThat(pull(chart + ":stable", PLAIN).archive().load().version()).isEqualTo("2.0.0");
    }

    @Test
    void eachDigestOnTheWayIsChecked() {
        String manifest = push("1.0.0");
        String inner = index("inner", OCI, manifest);
        String outer = index("outer", OCI, inner);
        push("2.0.0");
        for (String digest : List.of(manifest, inner, outer)) {
            registry.stored.put(digest, requireNonNull(registry.stored.get("2.0.0")));
            assertThatThrownBy(() -> pull(chart + "@" + outer, PLAIN))
                    .hasMessageContainingAll("mismatched digest", digest);
        }
    }

    @Test
    void anIndexWithNoChartOrTooManyEntriesIsRefused() {
        index("1.0.0", OCI, storeImage("image"));
        assertThatThrownBy(() -> pull(chart + ":1.0.0", PLAIN)).hasMessageContaining("this is not a chart");
        index(
                "1.0.0",
                OCI,
                IntStream.range(0, 300)
                        .mapToObj(number -> String.format(Locale.ROOT, "sha256:%064d", number))
                        .toArray(String[]::new));
        assertThatThrownBy(() -> pull(chart + ":1.0.0", PLAIN)).hasMessageContaining("more than 256 manifests");
    }

    @Test
    void aMissingEntryNeverGivesAnotherChart() {
        String last = push("2.0.0");
        String pinned = index("stable", OCI, push("1.0.0"), last);
        registry.stored.remove(last);
        assertThatThrownBy(() -> pull(chart + "@" + pinned, PLAIN)).hasMessageContainingAll("is incomplete", last);
    }

    @Test
    void whatIsDescribedAsNoChartIsNotFetched() {
        String other = "sha256:" + "0".repeat(64);
        Object image = Map.of("digest", other, "platform", Map.of("os", "linux"));
        Object attestation =
                Map.of("digest", other, "annotations", Map.of("vnd.docker.reference.type", "attestation-manifest"));
        Object artifact = Map.of("digest", other, "artifactType", "application/spdx+json");
        Object own = Map.of("digest", push("1.0.0"), "platform", Map.of("os", "unknown"));
        store("1.0.0", Map.of("manifests", List.of(image, own, attestation, artifact)));
        store("v2.0.0", Map.of("manifests", List.of(image, attestation)));
        registry.quirk = request -> Optional.of(WebServer.Answer.of(403, ""))
                .filter(refusal -> request.getRequestURI().getPath().endsWith(other));
        assertThat(pull(chart, PLAIN).fileName()).isEqualTo("a-1.0.0.tgz");
    }

    @Test
    void aChartThatWasGivenAPlatformIsStillFound() {
        store(
                "1.0.0",
                Map.of("manifests", List.of(Map.of("digest", push("1.0.0"), "platform", Map.of("os", "linux")))));
        assertThat(pull(chart, PLAIN).fileName()).isEqualTo("a-1.0.0.tgz");
    }

    private String index(String tag, String type, String... digests) {
        Object entries =
                Stream.of(digests).map(digest -> Map.of("digest", digest)).toList();
        return store(tag, Map.of("schemaVersion", 2, "mediaType", type, "manifests", entries));
    }
}
