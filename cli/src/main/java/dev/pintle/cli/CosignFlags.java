package dev.pintle.cli;

import dev.pintle.repository.Verifier;
import java.util.Optional;

/** The flags that say whose cosign signatures to trust. */
final class CosignFlags {
    static final Flag KEY = Flag.text("cosign-key", "Accept only a chart that is signed with this cosign public key");
    static final Flag IDENTITY =
            Flag.text("certificate-identity", "Or one that is signed, with no key, by this identity");
    static final Flag IDENTITY_REGEXP = Flag.text("certificate-identity-regexp", "Or by an identity that matches this");
    static final Flag ISSUER = Flag.text("certificate-oidc-issuer", "The issuer that must vouch for the identity");
    static final Flag ISSUER_REGEXP = Flag.text("certificate-oidc-issuer-regexp", "Or a pattern for the issuer");
    static final Flag TRUSTED_ROOT = Flag.text(
            "trusted-root", "The authorities and logs to trust for an identity, in place of Sigstore's public ones");
    static final FlagGroup TRUST = new FlagGroup(
            "Requiring a cosign signature", KEY, IDENTITY, IDENTITY_REGEXP, ISSUER, ISSUER_REGEXP, TRUSTED_ROOT);

    private CosignFlags() {}

    /** Empty only if none of the flags is given. */
    static Optional<Verifier> verifier(Settings settings) {
        if (!isGiven(settings.arguments())) {
            return Optional.empty();
        }
        throw new CommandException("cosign signatures cannot be checked yet");
    }

    static boolean isGiven(Arguments arguments) {
        return TRUST.flags().stream().anyMatch(arguments::has);
    }
}
