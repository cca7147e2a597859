package dev.pintle.sigstore.internal.format;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Map;
import java.util.TreeSet;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * What a statement says about a chart.
 *
 * @param type a URI
 * @param json one object, as the user wrote it
 */
public record Predicate(String type, String json) {
    /** A signature is a statement that says nothing more. */
    public static final Predicate SIGNATURE = new Predicate("https://sigstore.dev/cosign/sign/v1", "{}");

    private static final Map<String, String> NAMES = Map.of(
            "custom", "https://cosign.sigstore.dev/attestation/v1",
            "cyclonedx", "https://cyclonedx.org/bom",
            "link", "https://in-toto.io/Link/v1",
            "openvex", "https://openvex.dev/ns",
            "slsaprovenance", "https://slsa.dev/provenance/v0.2",
            "slsaprovenance02", "https://slsa.dev/provenance/v0.2",
            "slsaprovenance1", "https://slsa.dev/provenance/v1",
            "spdx", "https://spdx.dev/Document",
            "spdxjson", "https://spdx.dev/Document",
            "vuln", "https://cosign.sigstore.dev/attestation/vuln/v1");

    /** That of an attestation. */
    public static Predicate of(String type, byte[] content) {
        String uri = uriOf(type);
        String text = UntrustedText.decode(content, "the predicate");
        return new Predicate(
                uri, type.equals("custom") ? Json.write(Map.of("Data", text)) : requireObject(text.strip()));
    }

    /** Takes a URI, or one of cosign's names for the type of an attestation. */
    public static String uriOf(String type) {
        if (type.equals(SIGNATURE.type())) {
            throw new OperationFailure(type + " is the type of a signature, not of an attestation");
        } else if (!NAMES.containsKey(type) && !type.matches("[A-Za-z][A-Za-z0-9+.-]*+:\\p{Graph}++")) {
            throw new OperationFailure("invalid predicate type \"" + type + "\": it must be a URI or one of "
                    + String.join(", ", new TreeSet<>(NAMES.keySet())));
        }
        return NAMES.getOrDefault(type, type);
    }

    private static String requireObject(String text) {
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT
                    || parser.skipChildren().nextToken() != null) {
                throw new OperationFailure("the predicate must be one JSON object");
            }
            return text;
        } catch (JacksonException e) {
            throw new OperationFailure("the predicate must be one JSON object: " + e.getOriginalMessage(), e);
        }
    }
}
