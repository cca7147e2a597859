package dev.pintle.builds;

import dev.pintle.sigstore.Keyless;
import dev.pintle.sigstore.Signer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a pushed chart is signed, if at all: with a key, or keyless as the holder of an identity token.
 *
 * @param password is asked only if there is a key
 */
public record CosignSigning(
        @Nullable Path cosignKey,
        Supplier<Optional<String>> password,
        boolean keyless,
        @Nullable String fulcioUrl,
        @Nullable String rekorUrl,
        @Nullable Path trustedRoot) {
    private static final String PASSWORD = "COSIGN_PASSWORD";

    Optional<Signer> signer(BuildChart chart) {
        if (keyless && cosignKey != null) {
            throw new BuildException("set either cosignKey or keyless, not both");
        } else if (keyless) {
            Keyless sigstore = Keyless.in(chart.project.environment(), chart.project.folder());
            sigstore = fulcioUrl == null ? sigstore : sigstore.fulcioUrl(fulcioUrl);
            sigstore = rekorUrl == null ? sigstore : sigstore.rekorUrl(rekorUrl);
            return Optional.of(Signer.keyless(trustedRoot == null ? sigstore : sigstore.trustedRoot(trustedRoot)));
        } else if (fulcioUrl != null || rekorUrl != null) {
            throw new BuildException("fulcioUrl and rekorUrl are for signing with no key: set keyless");
        }
        return Optional.ofNullable(cosignKey)
                .map(file -> Signer.ofKey(
                        file,
                        () -> password.get()
                                .or(() -> Optional.ofNullable(
                                        chart.project.environment().get(PASSWORD)))
                                .orElseThrow(() -> new BuildException(
                                        file + " needs its password: set cosignServerId, or the variable " + PASSWORD))
                                .toCharArray()));
    }
}
