package dev.pintle.repository.internal.oci;

import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.util.Optional;
import java.util.regex.Pattern;

/** Keeps a push from taking a version's signature away. */
public record SignedVersions(OciRepository repository, Clock clock) {
    private static final String SIGSTORE_TYPES = "application/vnd.dev.";
    private static final Pattern SIGNATURE_TYPE = Pattern.compile("sigstore\\.bundle|cosign\\.simplesigning");

    /** The version is signed, or may be, and the push would replace it. */
    public static final class Refusal extends OperationFailure {
        private Refusal(FailureKind kind, String message) {
            super(kind, message);
        }
    }

    /**
     * The signed manifest under the tag, if it has all that the new one has. That one differs in the time of the archive's
     * file, so writing it would leave the signature behind for nothing. Empty if the new manifest may be written.
     *
     * @throws Refusal if writing it would lose a signature
     */
    public Optional<ChartManifest> manifestToKeep(OciReference target, ChartManifest next) {
        ChartManifest present = repository.findToReplace(target.tag()).orElse(next);
        if (present.digest().equals(next.digest())) {
            return Optional.empty();
        }
        Optional<String> provenance = present.layer(ChartManifest.PROVENANCE);
        Optional<String> nextProvenance = next.layer(ChartManifest.PROVENANCE);
        boolean isSameArchive = present.layer(ChartManifest.CHART).equals(next.layer(ChartManifest.CHART));
        boolean losesProvenance = provenance.isPresent() && (!isSameArchive || nextProvenance.isEmpty());
        if (!losesProvenance && !hasCosignSignature(target, present)) {
            return Optional.empty();
        } else if (isSameArchive && (nextProvenance.isEmpty() || nextProvenance.equals(provenance))) {
            return Optional.of(present);
        }
        throw new Refusal(
                FailureKind.CONFLICT,
                target + " already exists with other content, and "
                        + (losesProvenance ? "has a provenance file" : "is signed with cosign")
                        + ". Give the chart a new version");
    }

    private boolean hasCosignSignature(OciReference target, ChartManifest manifest) {
        OciReferrers attachments = new OciReferrers(repository, manifest, clock);
        try {
            return attachments
                            .referring(SIGSTORE_TYPES, failure -> {
                                throw failure;
                            })
                            .stream()
                            .anyMatch(layer -> SIGNATURE_TYPE
                                    .matcher(layer.text("mediaType"))
                                    .find())
                    || !attachments.tagged("sig").isEmpty();
        } catch (OperationFailure e) {
            throw new Refusal(
                    e.failureKind().or(FailureKind.CONFLICT),
                    target + " already exists, and whether it is signed cannot be told: " + e.getMessage());
        }
    }
}
