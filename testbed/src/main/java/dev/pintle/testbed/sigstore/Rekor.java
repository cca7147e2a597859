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
import tools.jackson.databind.JsonNode;

/** A Rekor 1 log: a Merkle tree whose entries come with a signed promise, a proof and a checkpoint. */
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
        entry.put("verification", Map.of("signedEntryTimestamp", promise, "inclusionProof", proofOfLast()));
        return PrivateSigstore.json(201, Map.of(Bytes.hex(leaf), entry));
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

    private Map<String, Object> proofOfLast() {
        List<String> path = new ArrayList<>();
        for (List<byte[]> rest = leaves; rest.size() > 1; rest = rest.subList(split(rest), rest.size())) {
            path.add(0, Bytes.hex(root(rest.subList(0, split(rest)))));
        }
        String note = Loopback.HOST + " - 1\n" + leaves.size() + "\n" + Bytes.base64(root(leaves)) + "\n";
        String signature = Bytes.base64(Bytes.join(Arrays.copyOf(key.id(), 4), key.sign(note.getBytes(UTF_8))));
        return Map.of(
                "hashes",
                path,
                "logIndex",
                leaves.size() - 1,
                "treeSize",
                leaves.size(),
                "rootHash",
                Bytes.hex(root(leaves)),
                "checkpoint",
                note + "\n— " + Loopback.HOST + " " + signature + "\n");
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
