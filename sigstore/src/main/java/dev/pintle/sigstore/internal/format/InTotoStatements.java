package dev.pintle.sigstore.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.OciChart;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes and checks the JSON that gets signed. */
public final class InTotoStatements {
    private static final String V1 = "https://in-toto.io/Statement/v1";
    private static final Set<String> VERSIONS = Set.of(V1, "https://in-toto.io/Statement/v0.1");
    private static final String SHA256 = "sha256:";

    private InTotoStatements() {}

    public static byte[] about(OciChart chart, Predicate predicate) {
        JsonValue subject = JsonValue.EMPTY
                .with("name", chart.reference().replaceFirst("[:@][^/]*+$", ""))
                .with("digest", Map.of("sha256", chart.digest().substring(SHA256.length())));
        String head = Json.write(JsonValue.EMPTY
                .with("_type", V1)
                .with("subject", List.of(subject))
                .with("predicateType", predicate.type()));
        // Spliced in, since reading and writing it again would round large numbers.
        return (head.substring(0, head.length() - 1) + ",\"predicate\":" + predicate.json() + "}").getBytes(UTF_8);
    }

    /** Fails unless it is an in-toto statement of this type about this manifest. */
    public static void require(byte[] json, String digest, String type) {
        JsonValue statement = Json.read(json);
        String actual = statement.text("predicateType");
        if (!VERSIONS.contains(statement.text("_type"))) {
            throw new OperationFailure("it holds no in-toto statement");
        } else if (!actual.equals(type)) {
            throw new OperationFailure(
                    actual.equals(Predicate.SIGNATURE.type())
                            ? "it is a signature, not an attestation"
                            : "it is an attestation of type " + actual
                                    + (type.equals(Predicate.SIGNATURE.type()) ? ", not a signature" : ""));
        }
        requireSubject(
                statement.items("subject").stream()
                        .map(subject -> SHA256 + subject.text("digest", "sha256"))
                        .toList(),
                digest);
    }

    /** The same for the payload of a {@code .sig} tag. */
    public static void requireLegacySignature(byte[] json, String digest) {
        JsonValue critical = Json.read(json).at("critical");
        if (!critical.text("type").equals("cosign container image signature")) {
            throw new OperationFailure("it lies under the tag for signatures, but is not a signature");
        }
        requireSubject(List.of(critical.text("image", "docker-manifest-digest")), digest);
    }

    private static void requireSubject(List<String> subjects, String digest) {
        if (!subjects.contains(digest)) {
            throw new OperationFailure("it was made for another digest: " + String.join(", ", subjects));
        }
    }

    /** Signs statements. It is thread-safe, and fails with {@link OperationFailure}. */
    @FunctionalInterface
    public interface StatementSigner {
        /** Returns the JSON of a Sigstore bundle, version 0.3, with the statement in a DSSE envelope. */
        String bundle(byte[] inTotoStatement);
    }
}
