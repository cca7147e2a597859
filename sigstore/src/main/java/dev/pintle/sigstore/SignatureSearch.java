package dev.pintle.sigstore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.OciChart;
import dev.pintle.repository.RepositoryException;
import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.sigstore.internal.format.InTotoStatements;
import dev.pintle.sigstore.internal.format.Predicate;
import dev.pintle.sigstore.internal.format.SignatureVerifier;
import dev.pintle.sigstore.internal.format.UntrustedText;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Looks through what is attached to a chart for trusted statements of one type about that chart. */
record SignatureSearch(SignatureVerifier verifier, OciChart chart, String type) {
    private static final int MOST_REASONS = 5;
    private static final int MAX_SIGNATURE_MEBIBYTES = 1;

    /** The config of a signature in the older format that cosign 2 stored as a referrer. */
    private static final String LEGACY_REFERRER = "application/vnd.dev.cosign.artifact.sig.v1+json";

    /** One way in which cosign stores what it signs: how to list the files, and how to verify content with its annotations. */
    private record Place(
            Supplier<List<OciChart.Attachment>> files, BiFunction<byte[], Map<String, String>, Verified> check) {}

    /** What cannot be read is one more reason to refuse, and does not hide a good signature elsewhere. */
    List<Verified> accepted(int most) {
        List<Verified> accepted = new ArrayList<>();
        Set<String> reasons = new LinkedHashSet<>();
        Consumer<RuntimeException> note = e -> reasons.add(UntrustedText.printable(String.valueOf(e.getMessage())));
        for (Place place : places(note)) {
            for (List<OciChart.Attachment> alike :
                    byDigest(attempt(place.files(), note).orElse(List.of()))) {
                attempt(() -> read(alike.get(0)), note)
                        .ifPresent(content -> alike.stream()
                                .map(OciChart.Attachment::annotations)
                                .distinct()
                                .flatMap(annotations ->
                                        attempt(() -> place.check().apply(content, annotations), note).stream())
                                .limit(most - accepted.size())
                                .forEach(accepted::add));
                if (accepted.size() == most) {
                    return List.copyOf(accepted);
                }
            }
        }
        if (accepted.isEmpty()) {
            throw new OperationFailure(refusal(reasons));
        }
        return List.copyOf(accepted);
    }

    /** Signatures in the older format share their content, and differ in their annotations. */
    private static Collection<List<OciChart.Attachment>> byDigest(List<OciChart.Attachment> files) {
        return files.stream()
                .collect(Collectors.groupingBy(OciChart.Attachment::digest, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private byte[] read(OciChart.Attachment file) {
        return wantsSignature() ? file.read(MAX_SIGNATURE_MEBIBYTES) : file.read();
    }

    private static <T> Optional<T> attempt(Supplier<T> work, Consumer<RuntimeException> failures) {
        try {
            return Optional.of(work.get());
        } catch (OperationFailure | RepositoryException e) {
            failures.accept(e);
            return Optional.empty();
        }
    }

    private boolean wantsSignature() {
        return type.equals(Predicate.SIGNATURE.type());
    }

    private List<Place> places(Consumer<RuntimeException> failures) {
        Place bundles = new Place(
                () -> chart.attachments(DsseEnvelope.ANY_BUNDLE_TYPE, failures::accept),
                (content, annotations) -> bundle(content));
        return wantsSignature()
                ? List.of(
                        bundles,
                        new Place(() -> chart.attachmentsTagged("sig"), this::legacySignature),
                        new Place(() -> chart.attachments(LEGACY_REFERRER, failures::accept), this::legacySignature))
                : List.of(bundles, new Place(() -> chart.attachmentsTagged("att"), this::legacyAttestation));
    }

    /** Verifies a bundle. The verifier gets what was read here, so that two parsers cannot find two envelopes in one file. */
    private Verified bundle(byte[] content) {
        JsonValue given = Json.read(content);
        DsseEnvelope envelope = new DsseEnvelope(given.at("dsseEnvelope"));
        byte[] statement = envelope.statement();
        InTotoStatements.require(statement, chart.digest(), type);
        JsonValue bundle = JsonValue.EMPTY
                .with("mediaType", given.text("mediaType"))
                .with("verificationMaterial", given.at("verificationMaterial"))
                .with("dsseEnvelope", envelope.json());
        return new Verified(verifier.bundle(Json.write(bundle)), new String(statement, UTF_8));
    }

    private Verified legacySignature(byte[] payload, Map<String, String> annotations) {
        InTotoStatements.requireLegacySignature(payload, chart.digest());
        return new Verified(verifier.legacySignature(payload, annotations), new String(payload, UTF_8));
    }

    private Verified legacyAttestation(byte[] envelope, Map<String, String> annotations) {
        byte[] statement = new DsseEnvelope(Json.read(envelope)).statement();
        InTotoStatements.require(statement, chart.digest(), type);
        return new Verified(verifier.legacyAttestation(envelope, annotations), new String(statement, UTF_8));
    }

    private String refusal(Set<String> reasons) {
        String name =
                chart.reference() + (chart.reference().endsWith(chart.digest()) ? "" : " (" + chart.digest() + ")");
        String wanted = wantsSignature() ? "signature" : "attestation of type " + type;
        return reasons.isEmpty()
                ? name + " has no cosign " + wanted
                : name + " has no valid cosign " + wanted + ":"
                        + reasons.stream()
                                .limit(MOST_REASONS)
                                .map(reason -> "\n  - " + reason)
                                .collect(Collectors.joining())
                        + (reasons.size() > MOST_REASONS ? "\n  and " + (reasons.size() - MOST_REASONS) + " more" : "");
    }
}
