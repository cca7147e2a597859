package dev.pintle.builds;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.Keyring;
import dev.pintle.sigstore.Keyless;
import dev.pintle.sigstore.Match;
import dev.pintle.sigstore.Trust;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whose signatures a chart must have. A chart has to pass each kind of check that is set. */
public record TrustedSigners(
        @Nullable Path pgpKeyring,
        @Nullable Path cosignPublicKey,
        @Nullable String certificateIdentity,
        @Nullable String certificateIdentityRegexp,
        @Nullable String certificateOidcIssuer,
        @Nullable Path trustedRoot) {

    boolean isEmpty() {
        return pgpKeyring == null && cosignPublicKey == null && !isKeyless();
    }

    void require(String purpose) {
        if (isEmpty()) {
            throw new BuildException(
                    purpose
                            + " needs to know whose signature to accept: set pgpKeyring, cosignPublicKey or certificateIdentity");
        }
    }

    private boolean isKeyless() {
        return certificateIdentity != null || certificateIdentityRegexp != null || certificateOidcIssuer != null;
    }

    Optional<Keyring> keyring() {
        return Optional.ofNullable(pgpKeyring).map(Keyring::read);
    }

    Optional<Trust> cosign(BuildChart chart) {
        if (!isKeyless()) {
            return Optional.ofNullable(cosignPublicKey).map(Trust::ofKey);
        } else if (cosignPublicKey != null) {
            throw new BuildException("set either cosignPublicKey or the certificate's identity and issuer, not both");
        } else if (certificateOidcIssuer == null
                || (certificateIdentity == null) == (certificateIdentityRegexp == null)) {
            throw new BuildException(
                    "set certificateOidcIssuer, and one of certificateIdentity and certificateIdentityRegexp");
        }
        Match identity = certificateIdentity != null
                ? Match.exactly(certificateIdentity)
                : Match.regularExpression(requireNonNull(certificateIdentityRegexp));
        Keyless sigstore = Keyless.in(chart.project.environment(), chart.project.folder());
        return Optional.of(Trust.ofIdentity(
                identity,
                Match.exactly(certificateOidcIssuer),
                trustedRoot == null ? sigstore : sigstore.trustedRoot(trustedRoot)));
    }
}
