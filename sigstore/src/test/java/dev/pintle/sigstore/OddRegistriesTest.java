package dev.pintle.sigstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.repository.ChartReference;
import dev.pintle.repository.OciChart;
import dev.pintle.support.internal.json.Json;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.hosting.WebServer.Answer;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Signing and verifying, whatever a registry answers for a missing tag or a missing referrers API. */
class OddRegistriesTest extends WithCharts {
    private static final String WHO = "dev@example.com";
    private static final String INDEX = "application/vnd.oci.image.index.v1+json";

    @AutoClose
    final StandInRegistry registry = new StandInRegistry();

    @AutoClose
    final PrivateSigstore sigstore = new PrivateSigstore();

    private final Keyless keyless = Keyless.in(Map.of(), work.path(""))
            .trustedRoot(sigstore.trustedRoot())
            .fulcioUrl(sigstore.url())
            .rekorUrl(sigstore.url())
            .identityToken(sigstore.token(WHO));
    private final Signer signer = Signer.keyless(keyless);
    private final Trust trust = Trust.ofIdentity(Match.exactly(WHO), Match.exactly(PrivateSigstore.ISSUER), keyless);
    private final OciChart chart = push("good", registry.host(), PLAIN);

    static Stream<Answer> oddAnswers() {
        return Stream.concat(
                Stream.of(400, 401, 403, 405, 406, 500, 501, 503)
                        .map(status -> Answer.of(status, "", "Retry-After", "0")),
                Stream.of(
                        Answer.of(200, "<html>Sign in</html>", "Content-Type", "text/html"),
                        Answer.of(200, "", "Content-Type", INDEX),
                        Answer.of(200, "{}", "Content-Type", "application/json"),
                        Answer.of(200, "{\"errors\": [{\"code\": \"UNSUPPORTED\"}]}", "Content-Type", INDEX)));
    }

    @ParameterizedTest
    @MethodSource("oddAnswers")
    void anOddAnswerForWhatIsMissingNeitherVerifiesNorHidesASignature(Answer odd) {
        answer(odd, path -> path.contains("/referrers/") || (path.contains("/manifests/") && !isStored(path)));
        assertThat(refusal(() -> trust.verify(chart))).containsPattern("has no (valid )?cosign signature");
        if (!mayMeanMissing(odd)) {
            assertThat(refusal(() -> signer.sign(chart))).contains("cannot read the tag");
            answer(odd, path -> path.contains("/referrers/") || path.endsWith(".sig"));
        }
        signer.sign(chart);
        signer.sign(chart);
        assertThat(trust.signatures(chart)).hasSize(2);
    }

    private static boolean mayMeanMissing(Answer odd) {
        return Set.of(400, 401, 403, 405, 406).contains(odd.status())
                || odd.headers().containsValue("text/html");
    }

    static Stream<Answer> faults() {
        return Stream.of(
                Answer.of(0, ""),
                Answer.of(429, "", "Retry-After", "0"),
                Answer.of(503, "<html>Down</html>", "Content-Type", "text/html", "Retry-After", "0"),
                Answer.of(200, "{\"layers\": []}"),
                Answer.of(200, "<changed>", "Docker-Content-Digest", "sha256:" + "0".repeat(64)));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultAndAStaleListOfTagsEraseNoSignature(Answer fault) {
        answer(Answer.of(404, ""), path -> path.contains("/referrers/"));
        signer.sign(chart);
        byte[] list = registry.stored.get(tag(chart, ""));
        Map<String, Answer> answers = Map.of(
                "manifests/" + tag(chart, ""),
                fault,
                "referrers/" + chart.digest(),
                Answer.of(404, ""),
                "tags/list",
                Answer.of(200, "{\"tags\": [\"1.0.0\"]}"));
        registry.quirk = request -> Optional.ofNullable(
                        answers.get(request.getRequestURI().getPath().replace("/v2/a/", "")))
                .filter(answer -> request.getRequestMethod().equals("GET"));
        assertThat(refusal(() -> signer.sign(chart))).contains("cannot read the tag");
        assertThat(registry.stored.get(tag(chart, ""))).isNotNull().isSameAs(list);
    }

    @Test
    void signaturesAreLimitedInNumberAndSizeAndReadOnce() {
        byte[] large = new byte[(1 << 20) + 1];
        String digest = StandInRegistry.digestOf(large);
        registry.stored.put(digest, large);
        AtomicInteger reads = new AtomicInteger();
        answer(Answer.of(404, ""), path -> path.endsWith(digest) && reads.incrementAndGet() < 0);
        Map.of(1000, "limit of 1 MiB", 1001, "limit of 1000 layers").forEach((count, reason) -> {
            Object manifest = Map.of("layers", Collections.nCopies(count, Map.of("digest", digest)));
            registry.stored.put(tag(chart, ".sig"), Json.write(manifest).getBytes(UTF_8));
            assertThat(refusal(() -> trust.verify(chart))).contains(reason);
        });
        assertThat(reads).hasValue(1);
    }

    @Test
    void tooManyReferrersAreReported() {
        Object entries = IntStream.range(0, 1001)
                .mapToObj(number -> Map.of("digest", String.format(Locale.ROOT, "sha256:%064d", number)))
                .toList();
        answer(
                Answer.of(200, Json.write(Map.of("manifests", entries)), "Content-Type", INDEX),
                path -> path.contains("/referrers/"));
        assertThat(refusal(() -> chart.attachments("application/"))).contains("limit of 1000 referrers");
    }

    @ParameterizedTest
    @MethodSource("oddAnswers")
    void aListThatCannotBeReadIsNeverOverwritten(Answer odd) {
        answer(Answer.of(404, ""), path -> path.contains("/referrers/"));
        signer.sign(chart);
        byte[] list = registry.stored.get(tag(chart, ""));
        for (String alsoBroken : List.of("/referrers/", "/tags/")) {
            answer(
                    odd,
                    path -> path.endsWith(tag(chart, "")) || path.contains("/referrers/") || path.contains(alsoBroken));
            assertThat(refusal(() -> signer.sign(chart))).contains("cannot read the tag");
            assertThat(refusal(() -> trust.verify(chart))).contains("cannot read the tag");
        }
        assertThat(registry.stored.get(tag(chart, ""))).isNotNull().isSameAs(list);
    }

    @Test
    void aListedTagThatIsNotFoundIsNotOverwritten() {
        answer(Answer.of(404, ""), path -> path.contains("/referrers/"));
        signer.sign(chart);
        byte[] list = registry.stored.get(tag(chart, ""));
        answer(Answer.of(404, ""), path -> path.contains("/referrers/") || path.endsWith(tag(chart, "")));
        assertThat(refusal(() -> signer.sign(chart))).contains("cannot read the tag");
        assertThat(registry.stored.get(tag(chart, ""))).isNotNull().isSameAs(list);
    }

    @Test
    void aListUnderAnotherContentTypeSendsCosignToTheTag() {
        answer(
                Answer.of(200, "{\"schemaVersion\": 2, \"manifests\": []}", "Content-Type", "application/json"),
                path -> path.contains("/referrers/"));
        signer.sign(chart);
        assertThat(registry.stored).containsKey(tag(chart, ""));
        trust.verify(chart);
    }

    @Test
    void aPageOrAManifestThatCannotBeReadHidesNoOther() {
        signer.sign(chart);
        Set<String> before = Set.copyOf(registry.stored.keySet());
        signer.sign(chart);
        assertThat(trust.signatures(chart)).hasSize(2);
        assertThat(registry.stored).doesNotContainKey(tag(chart, ""));

        answer(
                Answer.of(403, ""),
                path -> path.contains("/manifests/") && before.stream().anyMatch(path::endsWith));
        assertThat(trust.signatures(chart)).hasSize(1);
        answer(Answer.of(403, ""), path -> path.endsWith("page=1"));
        assertThat(trust.signatures(chart)).hasSize(1);
        assertThat(refusal(() -> chart.attachments("application/"))).contains("cannot list the referrers");
    }

    @Test
    void aChartBehindAnIndexIsSignedByTheDigestOfTheIndex() {
        signer.sign(chart);
        byte[] index = Json.write(Map.of("schemaVersion", 2, "manifests", List.of(Map.of("digest", chart.digest()))))
                .getBytes(UTF_8);
        registry.stored.put("1.0.0", index);
        ChartReference reference =
                ChartReference.of("oci://" + chart.reference()).access(PLAIN);
        assertThat(refusal(() -> repositories.fetch(reference.verifiedBy(trust))))
                .contains(StandInRegistry.digestOf(index), "has no cosign signature");
        signer.sign(repositories.resolve(reference));
        assertThat(repositories.fetch(reference.verifiedBy(trust)).fileName()).isEqualTo("a-1.0.0.tgz");
    }

    private boolean isStored(String path) {
        return registry.stored.containsKey(path.substring(path.lastIndexOf('/') + 1));
    }

    private void answer(Answer odd, Predicate<String> isForTarget) {
        registry.quirk = request -> Optional.of(odd)
                .filter(answer -> request.getRequestMethod().equals("GET")
                        && isForTarget.test(request.getRequestURI().toString()));
    }
}
