package dev.pintle.cli.options;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.Invocation;
import dev.pintle.sigstore.Keyless;
import dev.pintle.sigstore.Match;
import dev.pintle.sigstore.Signer;
import dev.pintle.sigstore.Trust;

/** The flags for signing with no key, and the reading of those that name an identity to trust. */
final class KeylessFlags {
    static final Flag KEYLESS = Flag.toggle(
            "keyless", "Sign with no key, as the identity of this CI job. The signature goes into a transparency log");
    static final Flag TOKEN = Flag.text(
            "identity-token",
            "The OIDC token to sign with, or its file, in place of SIGSTORE_ID_TOKEN or GitHub Actions' token");
    static final Flag FULCIO = Flag.text("fulcio-url", "The certificate authority, in place of Sigstore's public one");
    static final Flag REKOR = Flag.text("rekor-url", "The transparency log, in place of Sigstore's public one");

    private KeylessFlags() {}

    static Signer signer(Settings settings) {
        Arguments arguments = settings.arguments();
        if (arguments.isTurnedOff(KEYLESS)) {
            throw new CommandException("with --keyless=false, signing needs --cosign-key");
        }
        Keyless sigstore = sigstore(settings).identityToken(arguments.text(TOKEN));
        if (arguments.has(FULCIO)) {
            sigstore = sigstore.fulcioUrl(arguments.text(FULCIO));
        }
        return Signer.keyless(arguments.has(REKOR) ? sigstore.rekorUrl(arguments.text(REKOR)) : sigstore);
    }

    static Trust trust(Settings settings) {
        Arguments arguments = settings.arguments();
        return Trust.ofIdentity(
                match(arguments, CosignFlags.IDENTITY, CosignFlags.IDENTITY_REGEXP),
                match(arguments, CosignFlags.ISSUER, CosignFlags.ISSUER_REGEXP),
                sigstore(settings));
    }

    private static Match match(Arguments arguments, Flag exact, Flag regexp) {
        return arguments.has(exact)
                ? Match.exactly(arguments.text(exact))
                : Match.regularExpression(arguments.text(regexp));
    }

    private static Keyless sigstore(Settings settings) {
        Invocation invocation = settings.invocation();
        Keyless sigstore = Keyless.in(invocation.environment(), invocation.workingFolder());
        return settings.arguments().has(CosignFlags.TRUSTED_ROOT)
                ? sigstore.trustedRoot(invocation.path(settings.arguments().text(CosignFlags.TRUSTED_ROOT)))
                : sigstore;
    }
}
