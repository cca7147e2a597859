package dev.pintle.testbed.sigstore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.testbed.hosting.WebServer.Answer;
import dev.pintle.testbed.loopback.Loopback;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A Merkle tree whose entries come with a proof, a checkpoint and, by version 1 of the API, a signed promise. */
final class Rekor {
    final ServiceKey key = ServiceKey.generate();

    /** With two earlier entries, so that no proof is empty. */
    private final List<byte[]> leaves = new ArrayList<>(List.of(Bytes.sha256(new byte[1]), Bytes.sha256(new byte[2])));

    synchronized Answer add(JsonNode proposed, Instant time) {
        byte[] body = Bytes.JSON.writeValueAsBytes(canonical(proposed));
        byte[] leaf = Bytes.sha256(new byte[1], body);
        leaves.add(leaf);
        Map<String, Object> entry = new HashMap<>(Map.of(
                "body",
                Bytes.base64(body),
                "integratedTime",
                time.getEpochSecond(),
                "logID",
                Bytes.hex(key.id()),
                "logIndex",
                leaves.size() - 1));
        String promise = Bytes.base64(key.sign(Bytes.JSON.writeValueAsBytes(entry)));
        entry.put(
                "verification",
                Map.of(
                        "signedEntryTimestamp",
                        promise,
                        "inclusionProof",
                        proofOfLast(Bytes::hex, checkpoint(Loopback.HOST + " - 1"))));
        String id = Bytes.hex(leaf);
        return Answer.of(
                201, Bytes.JSON.writeValueAsString(Map.of(id, entry)), "Content-Type", "application/json", "ETag", id);
    }

    synchronized Answer addByVersion2(JsonNode request) {
        boolean isHashed = request.has("hashedRekordRequestV002");
        String kind = isHashed ? "hashedrekord" : "dsse";
        Object spec = isHashed
                ? hashedSpec(request.path("hashedRekordRequestV002"))
                : dsseSpec(request.path("dsseRequestV002"));
        byte[] body = Bytes.JSON.writeValueAsBytes(Map.of("apiVersion", "0.0.2", "kind", kind, "spec", spec));
        leaves.add(Bytes.sha256(new byte[1], body));
        return PrivateSigstore.json(
                201,
                Map.of(
                        "logIndex", leaves.size() - 1,
                        "logId", Map.of("keyId", Bytes.base64(key.id())),
                        "kindVersion", Map.of("kind", kind, "version", "0.0.2"),
                        "canonicalizedBody", Bytes.base64(body),
                        "inclusionProof", proofOfLast(Bytes::base64, Map.of("envelope", checkpoint(Loopback.HOST)))));
    }

    private static Object hashedSpec(JsonNode request) {
        Object data = Map.of("algorithm", "SHA2_256", "digest", request.path("digest"));
        return Map.of("hashedRekordV002", Map.of("data", data, "signature", request.path("signature")));
    }

    private static Object dsseSpec(JsonNode request) {
        byte[] digest =
                Bytes.sha256(Bytes.decoded(request.at("/envelope/payload").asString()));
        Object signature =
                Map.of("content", request.at("/envelope/signatures/0/sig"), "verifier", request.at("/verifiers/0"));
        Object hash = Map.of("algorithm", "SHA2_256", "digest", Bytes.base64(digest));
        return Map.of("dsseV002", Map.of("payloadHash", hash, "signatures", List.of(signature)));
    }

    private static Object canonical(JsonNode proposed) {
        if (!proposed.path("kind").asString().equals("dsse")) {
            return Bytes.JSON.convertValue(proposed, Map.class);
        }
        String text = proposed.at("/spec/proposedContent/envelope").asString();
        JsonNode envelope = Bytes.JSON.readTree(text);
        return Map.of(
                "apiVersion",
                "0.0.1",
                "kind",
                "dsse",
                "spec",
                Map.of(
                        "envelopeHash", hash(text.getBytes(UTF_8)),
                        "payloadHash",
                                hash(Bytes.decoded(envelope.path("payload").asString())),
                        "signatures",
                                List.of(Map.of(
                                        "signature",
                                                envelope.at("/signatures/0/sig").asString(),
                                        "verifier",
                                                proposed.at("/spec/proposedContent/verifiers/0")
                                                        .asString()))));
    }

    private static Map<String, String> hash(byte[] content) {
        return Map.of("algorithm", "sha256", "value", Bytes.hex(Bytes.sha256(content)));
    }

    private Map<String, Object> proofOfLast(Function<byte[], String> encoding, Object checkpoint) {
        List<String> path = new ArrayList<>();
        for (List<byte[]> rest = leaves; rest.size() > 1; rest = rest.subList(split(rest), rest.size())) {
            path.add(0, encoding.apply(root(rest.subList(0, split(rest)))));
        }
        return Map.of(
                "hashes",
                path,
                "logIndex",
                leaves.size() - 1,
                "treeSize",
                leaves.size(),
                "rootHash",
                encoding.apply(root(leaves)),
                "checkpoint",
                checkpoint);
    }

    private String checkpoint(String origin) {
        String note = origin + "\n" + leaves.size() + "\n" + Bytes.base64(root(leaves)) + "\n";
        byte[] signature = Bytes.join(Arrays.copyOf(key.id(), 4), key.sign(note.getBytes(UTF_8)));
        return note + "\n— " + Loopback.HOST + " " + Bytes.base64(signature) + "\n";
    }

    private static byte[] root(List<byte[]> tree) {
        return tree.size() == 1
                ? tree.get(0)
                : Bytes.sha256(
                        new byte[] {1},
                        root(tree.subList(0, split(tree))),
                        root(tree.subList(split(tree), tree.size())));
    }

    private static int split(List<byte[]> tree) {
        return Integer.highestOneBit(tree.size() - 1);
    }
}
