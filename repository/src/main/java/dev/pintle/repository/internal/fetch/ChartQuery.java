package dev.pintle.repository.internal.fetch;

import dev.pintle.repository.internal.pgp.ProvenanceVerifier;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which chart to fetch, and what it has to pass. Text that is absent is empty.
 *
 * @param name a reference or, with a repository's URL, a chart's name there
 * @param checksDigest whether the archive must have the digest that the index gives
 */
public record ChartQuery(
        String name, String version, String repositoryUrl, ServerAccess access, boolean checksDigest, Checks checks) {
    /**
     * The signatures that a chart needs.
     *
     * @param wantsProvenance whether the provenance file is fetched even without a keyring
     * @param verifiers each throws to refuse a manifest in a registry
     */
    public record Checks(
            boolean wantsProvenance,
            @Nullable ProvenanceVerifier keyring,
            List<Consumer<RegistryCharts.Found>> verifiers) {
        /** Fails if there is a verifier, since the chart from this source has no manifest to verify. */
        public void requireNoVerifier(String source) {
            if (!verifiers.isEmpty()) {
                throw new OperationFailure(
                        source
                                + " is refused: it is not in a registry, and only an oci:// chart can carry a cosign signature");
            }
        }
    }

    /** Shows no credentials. */
    @Override
    public String toString() {
        return Urls.shown(name);
    }
}
